/** What may pass between the agent and a tab. `chrome.debugger` alone would also give it every site's cookies. */
import type { Params } from './cdp.js';

const COMMANDS = new RegExp(
  `^(${[
    '(DOM|DOMDebugger|Emulation|Fetch|Input|Log|Runtime)\\.\\w+',
    'Network\\.(enable|setBypassServiceWorker|setCacheDisabled)',
    'Page\\.(?!deleteCookie|setDownloadBehavior)\\w+',
    'Target\\.(getTargetInfo|setAutoAttach)',
  ].join('|')})$`,
);

const COOKIE_FIELDS = /^((set-)?cookie|(proxy-)?authorization|(request)?headersText|\w+Cookies)$/i;

export function isPermitted(method: string, params: Params): boolean {
  const leadsElsewhere = (method === 'Fetch.continueRequest' && params.url) || params.targetId;
  return COMMANDS.test(method) && !leadsElsewhere;
}

/** Whether it is part of what a new attachment must be told again. */
export const isSetting = (method: string): boolean =>
  /\.(enable|disable|set(?!FileInputFiles|DocumentContent)\w+|clear\w+Override|(add|remove)(Binding|ScriptToEvaluateOnNewDocument))$/.test(
    method,
  );

export function withoutCookies(method: string, params: Params): Params {
  if (!/^(Network|Fetch)\./.test(method)) return params;
  const clean = (name: string, value: Params) =>
    COOKIE_FIELDS.test(name) || COOKIE_FIELDS.test(value?.name) ? undefined : value;
  return JSON.parse(JSON.stringify(params, clean));
}
