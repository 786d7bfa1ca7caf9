/** Where a link leads, as an absolute URL. One that runs a script or holds its own data leads nowhere. */
export function addressOf(link: Element): string | undefined {
  const written = link instanceof SVGAElement ? link.href.baseVal : link.getAttribute('href');
  if (written === null) return undefined;
  // The element's own property encodes a query in the document's character set, as a click would.
  const address = link instanceof SVGAElement ? resolve(written, link.baseURI) : (link as HTMLAnchorElement).href;
  return /^(?!javascript:|data:)[a-z][a-z\d+.-]*:/.test(address ?? '') ? address : undefined;
}

function resolve(address: string, base: string): string | undefined {
  return URL.canParse(address, base) ? new URL(address, base).href : undefined;
}
