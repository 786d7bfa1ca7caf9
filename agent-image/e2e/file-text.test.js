import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { eventually } from './support/agent.js';
import { connectMcp } from './support/mcp.js';
import { usePages } from './support/pages.js';
import { mint } from './support/tokens.js';

const TEXT = 'name;city\nZoë;Łódź\n';

describe('files and PDFs as text', () => {
  const t = usePages({}, { lane: 'reader' });
  const textOf = async (name, query) => t.agent.get(`/files/${encodeURIComponent(name)}/text`, query);
  const printed = async (html) => {
    await t.open(html);
    return t.agent.get('/pdf');
  };
  let pdf;
  const send = (response) =>
    response.writeHead(200, { 'content-type': 'application/pdf', 'cache-control': 'no-store' }).end(pdf);
  before(async () => {
    pdf = await printed('<h1>Invoice 42</h1><p>Zoë owes 17 €.<p style="break-before:page">Second page');
  });
  const showsInvoice = async ({ download }) => {
    assert.match((await t.agent.get('/markdown')).markdown, /Invoice 42\s+Zoë owes 17 €\.[\s\S]+Second page/);
    assert.deepEqual(await t.agent.get(`/files/${encodeURIComponent(download.name)}`), pdf);
  };

  test('a link to a PDF gives its text and its bytes, and the snapshot says where they are', async () => {
    await t.open(`<a href="${t.site.add((_, response) => send(response))}">Invoice</a>`);
    const answer = await t.agent.post('/click', { name: 'Invoice' });
    await showsInvoice(answer);
    assert.match((await t.agent.get('/snapshot')).note, /PDF/);
    assert.match((await textOf(answer.download.name)).text, /Invoice 42/);
  });

  test('so does a PDF that is served only once, to a POST, in a new tab', async () => {
    let asked = 0;
    const once = t.site.add((request, response) =>
      asked++ || request.method !== 'POST' ? response.writeHead(410).end() : send(response),
    );
    await t.open(`<form method=post action="${once}" target=_blank><button>Print</button></form>`);
    await showsInvoice(await t.agent.post('/click', { name: 'Print' }));
    assert.equal(asked, 1);
  });

  test('so does a PDF that the page has made', async () => {
    await t.open(
      `<button onclick="fetch('${t.site.add((_, response) => send(response))}').then((r) => r.blob()).then((b) => (file.href = window.URL.createObjectURL(b)))">Make</button><a id=file>Open</a>`,
    );
    await t.agent.post('/click', { name: 'Make', observe: 'changes' });
    await showsInvoice(await t.agent.post('/click', { name: 'Open' }));
  });

  test('a PDF in a frame is kept too, and the snapshot says so', async () => {
    const src = t.site.add((_, response) => send(response));
    await t.open(`<h1>Preview</h1><iframe src="${src}"></iframe>`);
    await eventually(async () => /Invoice 42/.test((await textOf(`${src.slice(1)}.pdf`)).text));
    assert.match(await t.snapshot(), /Preview.*\n- iframe\n +- text: A PDF, which is among the files\.$/);
  });

  test('a long PDF comes in parts that join up', async () => {
    const lines = Array.from({ length: 2000 }, (_, index) => `Line ${index}`);
    await t.agent.put('/files/long.pdf', await printed(lines.join('<br>')));
    let whole = '';
    for (let offset = 0; offset !== undefined; ) {
      const part = await textOf('long.pdf', { maxChars: 5000, offset });
      [whole, offset] = [whole + part.text, part.nextOffset];
    }
    assert.deepEqual(whole.match(/Line \d+/g), lines);
  });

  test('a PDF may have bytes before its header, and keeps its ideographs', async () => {
    await t.agent.put('/files/late.pdf', Buffer.concat([Buffer.from('\n'), await printed('<p lang=ja>日本語')]));
    assert.equal((await textOf('late.pdf')).text, '日本語');
  });

  test('a text file reads the same however it was saved', async () => {
    const saved = {
      plain: Buffer.from(TEXT),
      'from Notepad': Buffer.from(`\ufeff${TEXT.replaceAll('\n', '\r\n')}`),
      'from PowerShell': Buffer.from(`\ufeff${TEXT}`, 'utf16le'),
      'big-endian': Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16(),
    };
    for (const [how, bytes] of Object.entries(saved)) {
      await t.agent.put('/files/list.csv', bytes);
      assert.equal((await textOf('list.csv')).text, TEXT, how);
    }
  });

  test('a file that has no text to give names the cause', async () => {
    const causes = [
      [Buffer.from('Zoë', 'latin1'), /Windows-1252/],
      [Buffer.from([1, 0, 2]), /binary/],
      [pdf.subarray(0, 300), /damaged/],
      [await printed('<div style="height:50px;border:1px solid"></div>'), /no text/],
    ];
    for (const [bytes, cause] of causes) {
      await t.agent.put('/files/odd', bytes);
      assert.match(await t.agent.refuses('invalid-request', 'GET /files/odd/text'), cause);
    }
  });

  test('a model stages a file, uploads it and reads it back', async (context) => {
    const mcp = await connectMcp(t.agent.base, mint({ scope: 'agent' }));
    context.after(mcp.end);
    await mcp.text('browser_navigate', {
      url: t.site.url + t.site.add('<input type=file onchange="files[0].text().then((text) => this.after(text))">'),
    });
    await mcp.text('browser_write_file', { name: 'list.csv', text: TEXT });
    await mcp.text('browser_upload', { selector: 'input', path: 'list.csv' });
    await mcp.text('browser_wait', { text: 'Zoë;Łódź' });
    assert.match(await mcp.text('browser_read_file', { name: 'list.csv' }), /^name;city\nZoë;Łódź$/m);
  });
});
