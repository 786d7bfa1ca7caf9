/** Where the agent's tabs sit among the person's. */
import { gone } from './cdp.js';

const groups = new Map<string, number>();
const inFront = new Map<number, { now: number; before?: number }>();

export async function openInBackground(): Promise<number> {
  const window = await chrome.windows.getLastFocused({ windowTypes: ['normal'] }).catch(gone);
  const tab = window
    ? await chrome.tabs.create({ windowId: window.id, url: 'about:blank', active: false })
    : (await chrome.windows.create({ url: 'about:blank', focused: false }))?.tabs?.[0];
  if (tab?.id === undefined) throw new Error('Chrome opened no tab');
  return tab.id;
}

/** Chrome would end with its last tab. */
export async function closeTab(tabId: number): Promise<void> {
  if ((await chrome.tabs.query({})).every((tab) => tab.id === tabId)) await chrome.tabs.create({});
  await chrome.tabs.remove(tabId).catch(gone);
}

/** A pinned tab, and a popup's window, can be in no group. */
export async function putInGroup(tabId: number, lane: string): Promise<void> {
  const tab = await chrome.tabs.get(tabId);
  if (tab.pinned || (await chrome.windows.get(tab.windowId)).type !== 'normal') return;
  const key = `${tab.windowId} ${lane}`;
  const groupId = await groupNamed(lane, groups.get(key) ?? tab.groupId);
  const place = groupId === undefined ? { createProperties: { windowId: tab.windowId } } : { groupId };
  const joined = await chrome.tabs.group({ tabIds: tabId, ...place });
  groups.set(key, joined);
  if (groupId === undefined) await chrome.tabGroups.update(joined, { title: lane, color: 'blue' });
}

async function groupNamed(lane: string, id: number): Promise<number | undefined> {
  const group = id < 0 ? undefined : await chrome.tabGroups.get(id).catch(gone);
  return group?.title === lane ? id : undefined;
}

export function noteFront({ windowId, tabId }: { windowId: number; tabId: number }): void {
  inFront.set(windowId, { now: tabId, before: inFront.get(windowId)?.now });
}

export async function noteAllFronts(): Promise<void> {
  for (const { id, windowId } of await chrome.tabs.query({ active: true })) noteFront({ windowId, tabId: id ?? 0 });
}

/** Chrome shows a tab that a page opens, and the person's next keys would go to the agent's page. */
export async function giveFrontBack(popupId: number, openerId: number): Promise<void> {
  const { windowId } = await chrome.tabs.get(popupId);
  const { now, before } = inFront.get(windowId) ?? {};
  const theirs = now === popupId ? before : now;
  if (theirs !== undefined && theirs !== openerId) await chrome.tabs.update(theirs, { active: true });
}
