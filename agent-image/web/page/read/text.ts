const INLINE = new Set(['a', 'strong', 'em', 'del', 'code', 'sup', 'sub', 'img', 'input']);

/** A copy that `copyRendered` made, as plain text: a line for each block, and a tab between cells. */
export function toText(copy: HTMLElement): string {
  const lines: string[] = [];
  let line = '';
  const endLine = () => {
    const text = line.replace(/ +/g, ' ').replace(/ ?\t ?/g, '\t');
    if (text.trim()) lines.push(text.replace(/^ | $/g, ''));
    line = '';
  };
  const visit = (node: Node, inCell: boolean) => {
    if (!(node instanceof Element)) {
      line += (node.nodeValue ?? '').replace(/[\t\r\n]/g, ' ');
      return;
    }
    const name = node.localName;
    if (name === 'pre') {
      endLine();
      if (node.textContent) lines.push(node.textContent);
      return;
    }
    const cell = name === 'td' || name === 'th';
    const edge = () => {
      if (cell || INLINE.has(name)) return;
      if (inCell) line += ' ';
      else endLine();
    };
    if (cell && node.previousElementSibling) line += '\t';
    edge();
    for (const child of node.childNodes) visit(child, inCell || cell);
    edge();
  };
  visit(copy, false);
  return lines.join('\n');
}
