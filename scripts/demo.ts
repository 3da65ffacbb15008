// Shows the whole job offline: a local feed publishes, and Feedhorn relays it to this terminal.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const MAIN = process.env.FEEDHORN_MAIN ?? fileURLToPath(new URL('../dist/src/main.js', import.meta.url));
const PUBLISH_EVERY_MS = 4000;
const ITEMS_IN_FEED = 10;
const STORIES = [
  ['A new release is out', 'It starts <b>twice as fast</b> and reads <code>config.toml</code>.'],
  ['Security advisory', 'Upgrade today:<ul><li>a fix for the login page</li><li>new signing keys</li></ul>'],
  ['メンテナンスのお知らせ', '今夜、サービスを<b>10分間</b>停止します。'],
  ['Störung behoben', 'Alle Dienste laufen wieder. <i>Danke für die Geduld!</i>'],
  ['보안 업데이트 안내', '새 버전을 설치해 주세요.'],
] as const;
/** All else stays behind, so that no token, database or proxy of the user's reaches the demo. */
const PASSED_ON = ['PATH', 'SystemRoot', 'TERM', 'COLORTERM', 'NO_COLOR', 'FORCE_COLOR', 'TZ'];

if (!existsSync(MAIN)) {
  console.error('Feedhorn is not built yet. Run "npm run build" first.');
  process.exit(1);
}

const items: string[] = [];
let published = 0;

function publish(): void {
  const [title, html] = STORIES[published++ % STORIES.length]!;
  items.unshift(
    `<item><title>${title} (#${published})</title><link>https://example.org/news/${published}</link>` +
      `<pubDate>${new Date().toUTCString()}</pubDate><description><![CDATA[${html}]]></description></item>`,
  );
  items.splice(ITEMS_IN_FEED);
}

const site = createServer((_request, response) =>
  response
    .setHeader('content-type', 'application/rss+xml; charset=utf-8')
    .end(`<rss version="2.0"><channel><title>Demo news</title>${items.join('')}</channel></rss>`),
);
await once(site.listen(0, '127.0.0.1'), 'listening');
publish();
setInterval(publish, PUBLISH_EVERY_MS);

// As the working folder it also keeps the user's .env out of sight.
const folder = mkdtempSync(join(tmpdir(), 'feedhorn-demo-'));
const bot = spawn(process.execPath, [MAIN, 'run'], {
  cwd: folder,
  env: {
    ...Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]])),
    DATA_DIR: folder,
    POLL_INTERVAL: '1s',
    ALLOWED_PRIVATE_HOSTS: '127.0.0.1',
    LOG_LEVEL: 'warn',
  },
  stdio: ['pipe', 'inherit', 'inherit'],
});
let isStopping = false;
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => {
    isStopping = true;
    bot.kill('SIGTERM');
  });
}

const subscribe = `/subscribe http://127.0.0.1:${(site.address() as AddressInfo).port}/feed.xml`;
console.log(`This demo's feed publishes every ${PUBLISH_EVERY_MS / 1000} seconds. It types the first command for you:

  ${subscribe}

Then try /feeds list, /feeds set demo filter=security, or /feeds why release. Ctrl+C ends the demo and deletes its data.
`);
bot.stdin.on('error', () => undefined).write(`${subscribe}\n`);
process.stdin.on('error', () => undefined).pipe(bot.stdin);

const [code] = (await once(bot, 'exit')) as [number | null];
rmSync(folder, { recursive: true, force: true });
process.exit(isStopping ? 0 : (code ?? 1));
