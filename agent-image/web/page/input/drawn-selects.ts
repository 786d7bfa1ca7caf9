// What makes a select draw its list in the page, and not in a window of the browser's own.

export const DROP_DOWN = 'select:not([multiple]):is(:not([size]), [size="0"], [size="1"])';

export const drawnInPage = (selects: string): string =>
  `${selects}, ::picker(select) { appearance: base-select !important }`;
