import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { eventually, startAgent, tempDir } from './support/agent.js';
import { usePages } from './support/pages.js';
import { mint } from './support/tokens.js';

const SIZE = { width: 640, height: 360 };
const NOISE = `<canvas width=640 height=360 style="position: fixed; inset: 0"></canvas><script>
  const pen = document.querySelector('canvas').getContext('2d'), picture = pen.createImageData(640, 360);
  setInterval(() => {
    new Uint32Array(picture.data.buffer).forEach((_, i, all) => (all[i] = (Math.random() * 0xffffff) | 0xff000000));
    pen.putImageData(picture, 0, 0);
  }, 50)</script>`;

const colourOf = ([red, green, blue]) => (red > 200 ? 'r' : '') + (green > 200 ? 'g' : '') + (blue > 200 ? 'b' : '');

/** What ffprobe says of a video, and the colour of each of its frames. */
function examine(bytes) {
  const file = join(tempDir(), 'video.webm');
  writeFileSync(file, bytes);
  const run = (program, options) => execFileSync(program, ['-v', 'error', '-i', file, ...options.split(' ')]);
  const { streams, format, packets } = JSON.parse(run('ffprobe', '-of json -show_streams -show_format -show_packets'));
  const pixels = run(
    'ffmpeg',
    '-xerror -fps_mode passthrough -enc_time_base 1:1000 -vf scale=1:1 -f rawvideo -pix_fmt rgb24 -',
  );
  const colours = packets.map((_, i) => colourOf(pixels.subarray(3 * i)));
  assert.equal(pixels.length, 3 * packets.length, 'every frame decodes');
  const times = packets.map((packet) => Number(packet.pts_time));
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  return { ...streams[0], seconds: Number(format.duration), lastAt: times.at(-1), gaps, colours };
}

describe('a recording', () => {
  const shared = usePages({}, { args: ['--no-start'], state: 'inactive' });
  before(() => shared.agent.post('/start', SIZE));

  const listed = async (id) => (await shared.agent.get('/recordings')).recordings.find((it) => it.id === id);
  const until = (id, check) => eventually(() => listed(id).then((it) => check(it) && it));
  const video = (id) => shared.agent.get(`/recordings/${id}`);
  const paint = (colour) => shared.open(`<body style="background: ${colour}">`);
  const untilItShows = (id, colour) => eventually(async () => examine(await video(id)).colours.at(-1) === colour);

  /** Plays it to its end in the browser, from the middle, and gives the length that the player showed. */
  async function play(bytes) {
    const path = shared.site.add((_, response) => response.writeHead(200, { 'content-type': 'video/webm' }).end(bytes));
    await shared.open('<video muted></video>');
    const expression = `(async () => {
      const video = document.querySelector('video');
      const event = (name) => new Promise((resolve, reject) => {
        video.addEventListener(name, resolve);
        video.onerror = () => reject(new Error(video.error.message));
      });
      video.src = URL.createObjectURL(await (await fetch('${path}')).blob());
      await event('loadeddata');
      const seconds = video.duration;
      video.currentTime = seconds / 2;
      await event('seeked');
      const soughtTo = video.currentTime;
      await Promise.all([event('ended'), video.play()]);
      return { seconds, soughtTo, width: video.videoWidth, frames: video.getVideoPlaybackQuality().totalVideoFrames };
    })()`;
    const played = await shared.agent.evaluate(expression, { awaitPromise: true });
    assert.equal(played.width, SIZE.width);
    assert.ok(played.frames > 0 && Math.abs(played.soughtTo - played.seconds / 2) < 0.01, JSON.stringify(played));
    return played.seconds;
  }

  test('shows the page, has the right length and size for ffprobe, and plays in a browser', async () => {
    await paint('lime');
    const askedAt = performance.now();
    const { id, state } = await shared.agent.post('/recordings', { fps: 5 });
    assert.equal(state, 'recording');
    assert.match(await shared.agent.refuses('already-active', 'POST /recordings'), new RegExp(id));
    await until(id, (it) => it.durationMs >= 2000);
    const stopped = await shared.agent.post(`/recordings/${id}/stop`);
    const elapsed = (performance.now() - askedAt) / 1000;
    const { headers, body } = await shared.agent.request('GET', `/recordings/${id}`);

    const { codec_name, width, height, gaps, seconds, lastAt, colours } = examine(body);
    assert.deepEqual([codec_name, width, height], ['vp8', 640, 360]);
    // A busy machine drops or delays frames, from which ffprobe would guess another rate.
    assert.ok(gaps.length <= 5 * seconds && gaps.some((gap) => Math.abs(gap - 0.2) < 0.02), `frames ${gaps} s apart`);
    assert.ok(seconds >= 2 && seconds <= elapsed + 0.2, `${seconds} s of video in ${elapsed} s`);
    assert.ok(Math.abs(seconds - 0.2 - lastAt) < 0.002, 'its stated length is that of its frames');
    assert.equal(colours.at(-1), 'g');
    assert.deepEqual([stopped.state, stopped.durationMs / 1000, stopped.sizeBytes], ['finished', seconds, body.length]);
    assert.equal(headers.get('content-type'), 'video/webm');
    assert.equal(await play(body), seconds);
    assert.equal(await shared.agent.pid('ffmpeg'), undefined);

    assert.deepEqual(await shared.agent.post(`/recordings/${id}/stop`), stopped);
    await shared.agent.delete(`/recordings/${id}`);
    await shared.agent.refuses('not-found', `GET /recordings/${id}`);
  });

  test("shows its lane's current tab, whatever is opened, activated or closed", async () => {
    const { agent, site } = shared;
    const side = agent.lane('side');
    const open = (lane, colour) =>
      lane.post('/tabs', { url: site.url + site.add(`<body style="background: ${colour}">`) });
    const [a, , c] = [await open(side, 'lime'), await open(side, 'red'), await open(side, 'blue')];
    await paint('red');
    await side.refuses('invalid-request', 'POST /recordings', { tabId: a.id });
    const { id, lane } = await side.post('/recordings', { fps: 20 });
    assert.equal(lane, 'side');
    await untilItShows(id, 'b');
    await side.post(`/tabs/${a.id}/activate`);
    await side.delete(`/tabs/${c.id}`);
    const other = await open(agent, 'red');
    await untilItShows(id, 'g');
    const last = await open(side, 'yellow');
    await untilItShows(id, 'rg');
    await side.delete(`/tabs/${last.id}`);
    await untilItShows(id, 'g');
    await agent.post(`/recordings/${id}/stop`);
    const { colours } = examine(await video(id));
    assert.ok(!colours.slice(colours.indexOf('b')).includes('r'), colours.join());
    await Promise.all([agent.delete(`/tabs/${other.id}`), agent.delete('/lanes/side')]);
  });

  test('holds no frame from while a hand-off in any lane was pending, and goes on afterwards', async () => {
    const { agent } = shared;
    await paint('lime');
    const { id } = await agent.post('/recordings', { fps: 20 });
    await untilItShows(id, 'g');
    const first = await agent.lane('other').post('/handoffs', { instruction: 'Sign in' });
    await paint('red');
    const paused = await until(id, (it) => it.state === 'paused');
    const second = await agent.post('/handoffs', { instruction: 'And here' });
    await agent.delete(`/handoffs/${first.id}`);
    await eventually(async () => (await agent.pid('ffmpeg')) === undefined);
    await agent.get('/screenshot');
    assert.deepEqual(await listed(id), paused);

    await paint('blue');
    await agent.get('/screenshot');
    await agent.post(`/handoffs/${second.id}/finish`);
    await untilItShows(id, 'b');
    await agent.post(`/recordings/${id}/stop`);
    const whole = await video(id);
    assert.deepEqual([...new Set(examine(whole).colours)].slice(-2), ['g', 'b']);
    assert.ok(!examine(whole).colours.includes('r'));
    await play(whole);
  });

  test('begins paused during a hand-off', async () => {
    const handoff = await shared.agent.post('/handoffs', { instruction: 'Sign in' });
    const { id, state, durationMs } = await shared.agent.post('/recordings');
    assert.deepEqual([state, durationMs], ['paused', 0]);
    await shared.agent.delete(`/handoffs/${handoff.id}`);
    await until(id, (it) => it.state === 'recording' && it.durationMs > 0);
    await shared.agent.delete(`/recordings/${id}`);
    assert.equal(await listed(id), undefined);
  });

  test('ends by itself at its size limit', async () => {
    await shared.open(NOISE);
    const { id } = await shared.agent.post('/recordings', { maxBytes: 1 << 20 });
    const ended = await until(id, (it) => it.state === 'finished');
    await paint('white');
    assert.match(ended.reason, /size limit/);
    assert.ok(ended.sizeBytes <= 1 << 20 && ended.sizeBytes > 1 << 19, `${ended.sizeBytes} bytes`);
    assert.equal(examine(await video(id)).seconds, ended.durationMs / 1000);
  });

  test('is refused with a bad field, a bad id or a token that sees only one lane', async () => {
    assert.match(await shared.agent.refuses('invalid-request', 'POST /recordings', { fps: 0 }), /fps/);
    await shared.agent.refuses('not-found', 'DELETE /recordings/nope');
    await shared.agent.refuses('not-found', 'POST /recordings/nope/stop');
    const confined = shared.agent.as(mint({ scope: 'full', lane: 'a' }));
    assert.match(await confined.refuses('forbidden', 'GET /recordings'), /whole display/);
  });

  test('plays after ffmpeg was killed', async () => {
    const { id } = await shared.agent.post('/recordings');
    await until(id, (it) => it.durationMs >= 500);
    process.kill(await shared.agent.pid('ffmpeg'), 'SIGKILL');
    const ended = await until(id, (it) => it.state === 'interrupted');
    assert.match(ended.reason, /ffmpeg was killed by signal 9/);
    assert.equal(await play(await video(id)), ended.durationMs / 1000);
  });

  test('ends with its browser, and says why a stopped or headless one cannot be recorded', async () => {
    const { id } = await shared.agent.post('/recordings');
    await shared.agent.post('/stop');
    assert.equal((await listed(id)).reason, 'The browser was stopped.');
    await shared.agent.refuses('not-active', 'POST /recordings');
    await shared.agent.post('/start', { headless: true });
    assert.match(await shared.agent.refuses('invalid-request', 'POST /recordings'), /headless/);
    await shared.agent.post('/stop');
    await shared.agent.post('/start', SIZE);
  });

  test('plays after the agent was killed, even where there is no ffmpeg to make another', async () => {
    const { id } = await shared.agent.post('/recordings');
    const last = await until(id, (it) => it.durationMs >= 500);
    await shared.agent.stop('SIGKILL');

    const bin = tempDir();
    const find = (name) => execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim();
    for (const name of ['Xvfb', 'chromium', 'setpriv', 'xkbcomp', ...(process.env.JAVA_HOME ? [] : ['java'])])
      symlinkSync(find(name), join(bin, name));
    shared.agent = shared.root = await startAgent({ stateDir: shared.agent.stateDir, env: { PATH: bin } });
    const found = await listed(id);
    assert.equal(found.state, 'interrupted');
    assert.ok((await play(await video(id))) >= last.durationMs / 1000);
    assert.match(await shared.agent.refuses('install-required', 'POST /recordings'), /ffmpeg/);
  });
});
