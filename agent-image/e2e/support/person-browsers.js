import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import puppeteer from 'puppeteer-core';
import { tempDir } from './agent.js';

/** The programs that a person may open a link in. */
export const BROWSERS = { Chromium: 'chromium', Firefox: 'firefox-esr' };

const chromium = ({ proxyPort, host, downloads }) => ({
  args: ['--no-sandbox', `--proxy-server=127.0.0.1:${proxyPort}`, `--proxy-bypass-list=${host}`],
  downloadBehavior: { policy: 'allow', downloadPath: downloads },
});

const firefox = ({ proxyPort, host, downloads }) => ({
  browser: 'firefox',
  extraPrefsFirefox: {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': proxyPort,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': proxyPort,
    'network.proxy.no_proxies_on': host,
    // These would go around the proxy.
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.trr.mode': 5,
    'network.dns.disablePrefetch': true,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'browser.download.folderList': 2,
    'browser.download.dir': downloads,
    'browser.download.alwaysOpenPanel': false,
  },
});

/** A person's browser, under Puppeteer. It reaches only that host: all else goes to a proxy that hangs up. */
export async function launchBrowser(name, host) {
  const proxy = createServer((socket) => socket.destroy());
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  const downloads = tempDir();
  const browser = await puppeteer.launch({
    executablePath: execFileSync('sh', ['-c', `command -v ${BROWSERS[name]}`], { encoding: 'utf8' }).trim(),
    // A test cluster's certificate is from an authority of its own.
    acceptInsecureCerts: true,
    ...(name === 'Firefox' ? firefox : chromium)({ proxyPort: proxy.address().port, host, downloads }),
  });
  const [page] = await browser.pages();
  await page.setViewport({ width: 420, height: 640 });
  return { page, downloads, close: () => browser.close().finally(() => proxy.close()) };
}
