// What a page's style sheets say. To read them once costs less than to ask each element.

/** Every rule that can be read, and whether that is all of them. A sheet from another origin cannot be. */
export function styleRules(): { rules: CSSStyleRule[]; complete: boolean } {
  const rules: CSSStyleRule[] = [];
  let complete = true;
  const read = (holder: { cssRules: CSSRuleList } | null) => {
    try {
      for (const rule of holder?.cssRules ?? []) {
        if (rule instanceof CSSStyleRule) rules.push(rule);
        if (rule instanceof CSSImportRule) read(rule.styleSheet);
        else if (rule instanceof CSSGroupingRule || rule instanceof CSSStyleRule) read(rule);
      }
    } catch {
      complete = false;
    }
  };
  for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) read(sheet);
  return { rules, complete };
}

/** Gives a test that fails only for elements to which no rule adds text with ::before or ::after. */
export function mayHaveGeneratedText({
  rules,
  complete,
}: ReturnType<typeof styleRules>): (element: Element) => boolean {
  const selectors = rules
    .filter((rule) => /::(before|after)/.test(rule.selectorText) && !/^("\p{Co}?"|none|)$/u.test(rule.style.content))
    .map((rule) => rule.selectorText.replace(/::(before|after)/g, ':where(*)'));
  // A nested or scoped selector does not stand alone.
  if (!complete || selectors.some((selector) => /&|:scope|^[>+~]/.test(selector))) return () => true;
  const matched = new Set(selectors.length ? document.querySelectorAll(`:is(${selectors.join()})`) : []);
  return (element) =>
    matched.has(element) || !!(element.shadowRoot ?? element.assignedSlot) || element.getRootNode() !== document;
}
