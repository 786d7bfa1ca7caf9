// Which option a caller means.

import { Refusal } from '../dom/refusal';
import { squeeze } from '../dom/visibility';

export function pickFrom<T>(
  options: T[],
  wanted: string,
  labelOf: (option: T) => string,
  codeOf: (option: T) => string,
): T {
  const option =
    options.find((each) => codeOf(each) === wanted) ??
    options.find((each) => labelOf(each) === squeeze(wanted)) ??
    options.find((each) => labelOf(each).toLowerCase() === squeeze(wanted).toLowerCase());
  if (option) return option;
  const labels = options.slice(0, 30).map((each) => JSON.stringify(labelOf(each)));
  const shown = `${labels.join(', ') || 'none'}${options.length > 30 ? ', …' : '.'}`;
  throw new Refusal('not-found', `The list has no option ${JSON.stringify(wanted)}. It has: ${shown}`);
}
