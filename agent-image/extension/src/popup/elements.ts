import type { Order } from '../messages.js';

export type Child = Node | string | false | undefined;
export type Send = (order: Order) => void;

/** Text stays text: titles and host names come from pages. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export const button = (label: string, onclick: () => void, className = '') =>
  element('button', { type: 'button', className, onclick }, label);

export const row = (...children: Child[]) => element('div', { className: 'row' }, ...children);
export const growing = (...children: Child[]) => element('span', { className: 'grow' }, ...children);
export const quiet = (text: string) => element('p', { className: 'quiet' }, text);
export const section = (title: string, ...children: Child[]) =>
  element('section', {}, element('h2', {}, title), ...children);
