import { useInsertionEffect } from 'react';

const CSS = `
.ph-viewer {
  --ph-surface: light-dark(#fff, #1b212a); --ph-sunken: light-dark(#eef1f5, #10141a); --ph-line: light-dark(#d3d9e1, #364050);
  --ph-text: light-dark(#1b2430, #e7ebf0); --ph-muted: light-dark(#566273, #a0abba);
  --ph-accent: light-dark(#0b63ce, #6cb0ff); --ph-on-accent: light-dark(#fff, #08182b);
  --ph-ask: light-dark(#fff6dd, #342b12); --ph-ask-line: light-dark(#e8c766, #7a6420);
  --ph-good: light-dark(#1a8a4a, #4cc783); --ph-bad: light-dark(#b3261e, #ff9c94); --ph-control: 32px;
  display: flex; flex-direction: column; overflow: hidden; container-type: inline-size; color-scheme: light dark;
  background: var(--ph-surface); color: var(--ph-text); font: 14px/1.4 system-ui, sans-serif; text-align: start;
}
.ph-viewer * { box-sizing: border-box; }
.ph-viewer p { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; overflow-y: auto; unicode-bidi: plaintext; }
.ph-viewer :is(button, input, select) {
  height: var(--ph-control); min-width: 0; margin: 0; padding: 0 12px; font: inherit; color: inherit;
  border: 1px solid var(--ph-line); border-radius: 8px; background: var(--ph-surface);
}
.ph-viewer button { flex: none; cursor: pointer; font-weight: 500; touch-action: manipulation; }
.ph-viewer button:enabled:hover { border-color: var(--ph-muted); }
.ph-viewer button:disabled { cursor: default; opacity: .5; }
.ph-viewer :focus-visible { outline: 2px solid var(--ph-accent); outline-offset: 1px; }
.ph-viewer .ph-primary { padding: 0 18px; background: var(--ph-accent); border-color: var(--ph-accent); color: var(--ph-on-accent); }
.ph-viewer .ph-icon { display: grid; place-items: center; width: var(--ph-control); padding: 0; border-color: transparent; background: none; }
.ph-viewer .ph-icon[aria-pressed=true] { background: var(--ph-sunken); color: var(--ph-accent); }
.ph-icon svg { width: 20px; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round; }
.ph-viewer .ph-touch { display: none; }

.ph-bar { display: flex; flex: none; align-items: center; gap: 4px; padding: 6px 8px; }
.ph-navigation { border-bottom: 1px solid var(--ph-line); }
.ph-viewer .ph-navigation input { flex: 1; border-color: transparent; border-radius: 99px; background: var(--ph-sunken); text-overflow: ellipsis; }
.ph-tabs { padding-bottom: 0; overflow-x: auto; }
.ph-tab { display: flex; flex: none; border-radius: 8px; color: var(--ph-muted); }
.ph-tab[data-active=true] { background: var(--ph-sunken); color: var(--ph-text); }
.ph-viewer .ph-tab button { max-width: 180px; border: 0; background: none; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.ph-status { gap: 6px; padding-left: 12px; border-top: 1px solid var(--ph-line); }
.ph-status select { max-width: 180px; text-overflow: ellipsis; }
.ph-title { flex: 1; min-width: 0; overflow: hidden; color: var(--ph-muted); text-overflow: ellipsis; white-space: nowrap; }
.ph-connection { display: flex; align-items: center; gap: 6px; margin-right: 4px; font-weight: 500; }
.ph-connection::before { content: ''; width: 8px; height: 8px; border-radius: 50%; background: var(--ph-muted); }
.ph-connection:is([data-status=connected], [data-status=watching])::before { background: var(--ph-good); }
.ph-connection[data-status=lost]::before { background: var(--ph-bad); }

.ph-handoff {
  display: flex; flex-direction: column; flex: 0 1 auto; min-height: 0; gap: 6px; padding: 6px 8px 8px 12px;
  background: var(--ph-ask); border-bottom: 1px solid var(--ph-ask-line);
}
.ph-handoff > * { flex: none; }
.ph-row { display: flex; flex: none; flex-direction: row; align-items: center; gap: 6px; }
.ph-row > :first-child { flex: 1; min-width: 0; }
.ph-time { color: var(--ph-muted); font-variant-numeric: tabular-nums; white-space: nowrap; }
.ph-time[data-soon=true] { color: var(--ph-bad); font-weight: 600; }
.ph-failure { color: var(--ph-bad); }
/* It scrolls only where the page would have no room left. The shadow says so where scroll bars are hidden. */
.ph-handoff > .ph-instruction {
  flex: 0 1 auto; min-height: 1.4em;
  background: linear-gradient(transparent, var(--ph-ask) 40%) bottom / 100% 32px no-repeat local,
    linear-gradient(transparent, var(--ph-ask-line)) left bottom 2px / 100% 12px no-repeat scroll;
}
.ph-answer { display: flex; justify-content: flex-end; gap: 8px; }
.ph-answer input { flex: 1; width: 0; }
@container (min-width: 900px) {
  .ph-handoff:not(.ph-row) { display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 400px; gap: 0 12px; }
  .ph-handoff > .ph-answer { grid-area: 1 / 2; }
  .ph-handoff > p { grid-column: 1 / -1; }
}

.ph-main { position: relative; flex: 1; min-height: 0; background: var(--ph-sunken); }
.ph-handoff ~ .ph-main { min-height: 140px; }
.ph-stage { position: absolute; inset: 0; display: flex; overflow: hidden; container-type: size; }
.ph-picture {
  position: relative; flex: none; margin: auto; aspect-ratio: var(--ph-width) / var(--ph-height);
  width: min(100cqw, 100cqh * var(--ph-width) / var(--ph-height), var(--ph-width) * 1.5px);
  box-shadow: 0 0 0 1px var(--ph-line);
}
.ph-picture > * { position: absolute; inset: 0; width: 100%; height: 100%; }
.ph-input { overflow: clip; touch-action: pinch-zoom; user-select: none; -webkit-user-select: none; -webkit-touch-callout: none; }
.ph-input:focus-within { box-shadow: inset 0 0 0 1px var(--ph-accent); }
.ph-input textarea {
  position: absolute; inset: 30% auto auto 50%; width: 1px; height: 1px; padding: 0; border: 0; opacity: 0;
  font-size: 16px; resize: none; pointer-events: none; user-select: text; -webkit-user-select: text;
}
.ph-stage[data-zoomed=true] { overflow: auto; }
[data-zoomed=true] > .ph-picture { width: calc(var(--ph-width) * 1px); }

.ph-cover {
  position: absolute; inset: 0; display: flex; padding: 16px; overflow: auto;
  background: color-mix(in srgb, var(--ph-sunken) 75%, transparent);
}
.ph-card {
  display: grid; gap: 10px; width: min(100%, 400px); margin: auto; padding: 20px;
  border: 1px solid var(--ph-line); border-radius: 12px; background: var(--ph-surface); box-shadow: 0 8px 28px #0002;
}
.ph-card strong { font-size: 16px; }
.ph-card p { max-height: 14em; }
.ph-notice { gap: 4px; text-align: center; text-wrap: balance; }
.ph-viewer .ph-notice p { color: var(--ph-muted); text-wrap: balance; }
.ph-viewer .ph-notice button { margin: 8px auto 0; }
.ph-card input[type=color] { width: 100%; padding: 2px; }
.ph-tray { position: absolute; inset: auto 8px 8px; display: flex; flex-direction: column; align-items: center; gap: 6px; pointer-events: none; }
.ph-toast {
  display: flex; align-items: center; gap: 8px; min-width: 0; max-width: 100%; margin: 0; padding: 4px; overflow-wrap: anywhere;
  border: 1px solid var(--ph-line); border-radius: 12px; background: var(--ph-surface); box-shadow: 0 4px 14px #0002;
}
.ph-toast:has(button) { pointer-events: auto; }
.ph-toast > span { padding: 4px 8px; }
.ph-suggestions { gap: 4px; overflow-x: auto; }
.ph-complaint {
  position: absolute; inset: 8px 8px auto; display: flex; align-items: center; gap: 8px; width: fit-content; margin: auto;
  padding: 4px 4px 4px 12px; border: 1px solid; border-radius: 10px; background: var(--ph-surface); color: var(--ph-bad);
  overflow-wrap: anywhere;
}

@media (any-pointer: coarse) {
  .ph-viewer { --ph-control: 40px; }
  /* iOS zooms in on a field with smaller text. */
  .ph-viewer :is(input, select) { font-size: 16px; }
  .ph-viewer .ph-touch { display: grid; }
  .ph-status { gap: 2px; }
}`;

let sheet: CSSStyleSheet | undefined;

/** A constructed sheet needs no bundler plug-in, and no exception in the host page's Content-Security-Policy. */
export function useStyles(): void {
  useInsertionEffect(() => {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(CSS);
    }
    if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
  }, []);
}
