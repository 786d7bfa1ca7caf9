import type { BrowserDialog, BrowserState } from './types.js';

/** All that a viewer shows beside the picture. Titles, messages and instructions come from pages and agents. */
export interface StreamState {
  browser: BrowserState;
  lane: string;
  /** Whether the token may send input. */
  canControl: boolean;
  /** The lanes that the token sees. */
  lanes: { name: string; humanNeeded: boolean }[];
  tabs: StreamTab[];
  dialog?: BrowserDialog;
  handoff?: StreamHandoff;
  /** The lane's latest hand-off that has ended. */
  lastHandoff?: { id: string; state: StreamEnding };
  /** The page that the lane was on when the browser was stopped, while it has no other. */
  lostUrl?: string;
}

export type StreamEnding = 'done' | 'declined' | 'cancelled' | 'expired';

/** An agent of an earlier release gives only `id` and `instruction`. */
export interface StreamHandoff {
  id: string;
  instruction: string;
  expiresAt?: string;
  extendable?: boolean;
}

export interface StreamTab {
  id: string;
  url: string;
  title: string;
  active: boolean;
  popup: boolean;
  crashed: boolean;
  /** The network error, while the tab shows the browser's error page. */
  failure?: string;
}

/** One picture of the page. Its size is in the page's CSS pixels, as input is. */
export interface StreamFrame {
  jpeg: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
}

interface At {
  x: number;
  y: number;
}

/** `modifiers` adds up Alt 1, Control 2, Meta 4 and Shift 8. The other fields are those of the DOM's events. */
export type StreamInput =
  | (At & {
      type: 'mouse';
      action: 'move' | 'down' | 'up';
      button?: number;
      buttons?: number;
      clickCount?: number;
      modifiers?: number;
    })
  | (At & { type: 'wheel'; deltaX: number; deltaY: number; modifiers?: number })
  | (At & { type: 'touch'; action: 'start' | 'move' | 'end' | 'cancel' })
  | {
      type: 'key';
      action: 'down' | 'up';
      key: string;
      code?: string;
      keyCode?: number;
      text?: string;
      modifiers?: number;
    }
  | { type: 'text'; text: string }
  /** What an input method has so far. A `text` replaces it. */
  | { type: 'compose'; text: string }
  /** Only a popup can be closed. */
  | { type: 'tab'; action: 'activate' | 'close'; id: string }
  /** `seen` is the number of the last `copied` that the person's clipboard has. A later copy is pasted in place of `text`. */
  | { type: 'paste'; text: string; seen: number }
  /** Answers a `picker`. */
  | { type: 'pick'; value: string }
  /** Lays the page out at that size, until that hand-off or the connection ends. With no size, it has its own again. */
  | { type: 'fit'; width?: number; height?: number; handoff?: string };

/** What gets a reply. Files are staged by `file` and `bytes`, and then given to the page by `choose` or `drop`. */
export type StreamRequest =
  /** Its reply says that all earlier input has reached the agent. */
  | { type: 'sync' }
  | { type: 'file'; name: string; size: number; first: boolean }
  | { type: 'bytes'; data: string }
  | { type: 'choose' }
  | (At & { type: 'drop' })
  /** Its reply is the next piece, in base64. */
  | { type: 'download'; number: number; from: number };

/** A field that wants a picker. `type` is an input's, or `list` for suggestions. */
export interface StreamField {
  type: string;
  value: string;
  min: string;
  max: string;
  step: string;
  suggestions: { value: string; label: string }[];
}

/** What happens once. Send `paste`, `pick`, `fit` and requests only after `hello`: an earlier release refuses them. */
export type StreamEvent =
  | { event: 'hello'; now: string }
  | { event: 'reply'; id: number; error?: string; data?: string }
  | { event: 'copied'; number: number; text: string }
  | { event: 'chooser'; multiple: boolean; accept: string }
  | { event: 'download'; number: number; name: string; size: number }
  | { event: 'picker'; field?: StreamField }
  | { event: 'trouble'; message: string };
