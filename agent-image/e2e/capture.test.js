import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { usePages } from './support/pages.js';

const RED = 'ff0000';
const BLUE = '0000ff';
const colourAt = ({ data, width }, x, y) => data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3).toString('hex');
const corners = (image) => [
  ...new Set([0, image.width - 1].flatMap((x) => [0, image.height - 1].map((y) => colourAt(image, x, y)))),
];
const box = (id, width, height, more = '') =>
  `<div id=${id} style="width:${width}px;height:${height}px;background:red;${more}"></div>`;
const tall = (height) =>
  `<body style="margin:0"><div style="height:${height - 100}px;background:blue"></div>
   <div style="height:100px;background:red"></div>`;

describe('pictures of a page', () => {
  let agent;
  let site;
  const open = (html, client = agent) => client.post('/navigate', { url: site.url + site.add(html) });
  const shoot = async (query, client = agent) => PNG.sync.read(await client.get('/screenshot', query));
  const shared = usePages();
  before(() => {
    ({ agent, site } = shared);
  });

  test('an element is taken exactly: far down, taller than the viewport, or in a frame of another site', async () => {
    const inner = site.add(`<div style="height:900px"></div>${box('framed', 80, 40, 'margin-left:30px')}`);
    await open(`<div style="height:3000px"></div>${box('far', 120, 60, 'margin:auto')}<p>.</p>
      ${box('tall', 200, 2500, 'margin:auto')}<p>.</p>
      <iframe style="margin-left:300px;border:7px solid;padding:5px" src="${site.crossSite}${inner}"></iframe>`);
    for (const [selector, width, height] of [
      ['#far', 120, 60],
      ['#tall', 200, 2500],
      ['#framed', 80, 40],
    ]) {
      const image = await shoot({ selector });
      assert.deepEqual([selector, image.width, image.height, corners(image)], [selector, width, height, [RED]]);
    }
  });

  test('an element that is missing or hidden is refused, and so are fields that do not go together', async () => {
    await open('<p hidden>gone</p>');
    await agent.refuses('not-found', 'GET /screenshot', { selector: '#none', timeout: 1500 });
    await agent.refuses('not-actionable', 'GET /screenshot', { selector: 'p', timeout: 1500 });
    await agent.refuses('invalid-request', 'GET /screenshot', { selector: 'p', fullPage: true });
    await agent.refuses('invalid-request', 'GET /screenshot', { top: 5 });
    assert.match(await agent.refuses('invalid-request', 'GET /screenshot', { fullPage: true, top: 5000 }), /past/);
  });

  test('a page of 20,000 px is right down to its last band, and keeps its scroll position', async () => {
    await open(tall(20_000));
    await agent.evaluate('scrollTo(0, 700)');
    const image = await shoot({ fullPage: true });
    assert.deepEqual([image.width, image.height], [await agent.evaluate('innerWidth'), 20_000]);
    assert.deepEqual(
      [0, 16_500, 19_899, 19_900, 19_999].map((y) => colourAt(image, 600, y)),
      [BLUE, BLUE, BLUE, RED, RED],
    );
    assert.equal(await agent.evaluate('scrollY'), 700);
    assert.match(await agent.refuses('too-large', 'GET /screenshot', { fullPage: true, format: 'webp' }), /16383/);
  });

  test('a page of 80,000 px is refused with the limit, and can be taken in bands', async () => {
    await open(tall(80_000));
    const detail = await agent.refuses('too-large', 'GET /screenshot', { fullPage: true });
    assert.match(detail, /by 80000 pixels.*at most 50000000 pixels.*in bands/);
    const band = await shoot({ fullPage: true, top: 79_000, height: 5000 });
    assert.deepEqual([band.height, colourAt(band, 9, 899), colourAt(band, 9, 900)], [1000, BLUE, RED]);
  });

  test('a background tab gives its own pixels, and the watched tab stays in front', async () => {
    const back = agent.lane('back');
    await open('<title>Front</title><body style="background:blue">');
    await open('<body style="background:red">', back);
    const browser = await puppeteer.connect({ browserWSEndpoint: agent.cdpUrl, defaultViewport: null });
    const cdp = await browser.target().createCDPSession();
    const inFront = async () =>
      (await cdp.send('Target.getTargets', { filter: [{ type: 'tab' }] })).targetInfos
        .filter(({ embedderData }) => embedderData.tabActive)
        .map(({ title }) => title);
    const [behind, front] = await Promise.all([shoot({}, back), shoot({})]);
    assert.deepEqual([corners(behind), corners(front)], [[RED], [BLUE]]);
    assert.deepEqual(await inFront(), ['Front']);
    await browser.disconnect();
  });

  test('a clip is a part of the viewport or of the page, and maxWidth scales a wider picture', async () => {
    await open(tall(2000));
    await agent.post('/scroll', { direction: 'bottom' });
    const seen = async (query) => {
      const image = await shoot(query);
      return [image.width, image.height, corners(image)];
    };
    const bottom = (await agent.evaluate('innerHeight')) - 60;
    assert.deepEqual(await seen({ clip: `10,${bottom},200,50` }), [200, 50, [RED]]);
    assert.deepEqual(await seen({ clip: `10,${bottom},200,50`, fullPage: true }), [200, 50, [BLUE]]);
    assert.deepEqual(await seen({ clip: `10,${bottom},200,50`, maxWidth: 100 }), [100, 25, [RED]]);
    assert.deepEqual(await seen({ clip: `10,${bottom},200,50`, maxWidth: 400 }), [200, 50, [RED]]);
    for (const clip of ['1,2,3', '0,0,0,10', 'a,b,c,d', '9000,0,10,10'])
      assert.match(await agent.refuses('invalid-request', 'GET /screenshot', { clip }), /clip/);
  });

  test('an annotated picture marks what has a ref, in frames too, and leaves the page as it was', async () => {
    const button = '<body style="margin:0"><button style="all:unset;display:block;width:100px;height:50px"></button>';
    await open(`<body style="margin:0"><iframe style="margin:200px;border:0" src="${site.crossSite}${site.add(button)}"></iframe>
      <script>changes = 0; onload = () => new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true })</script>`);
    const marked = async (query) => {
      const image = await shoot(query);
      return [
        [250, 249],
        [250, 100],
      ].map(([x, y]) => colourAt(image, x, y) !== 'ffffff');
    };
    assert.deepEqual(await marked({ annotate: true }), [true, false]);
    assert.deepEqual(await marked(), [false, false]);
    assert.equal(await agent.evaluate('changes'), 0);
  });

  test('a PDF has the paper, orientation and scale that were asked for', async () => {
    await open(tall(4000));
    const print = async (query) => {
      const { headers, body } = await agent.request('GET', '/pdf', query);
      assert.equal(headers.get('content-type'), 'application/pdf');
      const boxes = [...body.toString('latin1').matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]/g)];
      return { paper: boxes[0].slice(1).map((points) => Math.round(points / 7.2) / 10), sheets: boxes.length, body };
    };
    const plain = await print({});
    assert.deepEqual(plain.paper, [8.5, 11]);
    assert.deepEqual((await print({ format: 'a4', landscape: true })).paper, [11.7, 8.3]);
    assert.deepEqual((await print({ format: 'legal' })).paper, [8.5, 14]);
    assert.ok((await print({ scale: 0.5 })).sheets < plain.sheets);
    assert.ok((await print({ printBackground: true })).body.length > plain.body.length);
    assert.match(await agent.refuses('invalid-request', 'GET /pdf', { scale: 3 }), /'scale' must be from 0.1 to 2/);
  });

  test('on a dense headless screen, pictures and the limit count device pixels', async () => {
    await agent.post('/stop');
    await agent.post('/start', { headless: true, dpi: 192, width: 1000, height: 600 });
    await open(`<div style="height:15000px"></div>${box('far', 120, 60)}`);
    const image = await shoot({ selector: '#far' });
    assert.deepEqual([image.width, image.height, corners(image)], [240, 120, [RED]]);
    await agent.refuses('too-large', 'GET /screenshot', { fullPage: true });
  });
});
