// Draws docs/terminal.svg: types into the built program in tmux, beside a feed on loopback, and copies the screen.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { escapeUTF8 } from 'entities/escape';

const MAIN = fileURLToPath(new URL('../dist/src/main.js', import.meta.url));
const PICTURE = process.argv[2] ?? fileURLToPath(new URL('../docs/terminal.svg', import.meta.url));
const COLUMNS = 88;
const PIXELS = { font: 14, column: 8.4, row: 19, margin: 18 };
const COLOURS: Record<string, string> = { 33: '#e3b341', 34: '#79c0ff', 36: '#56d4dd' };
const PATIENCE_MS = 30_000;

const items: string[] = [];
const site = createServer((_request, response) =>
  response.end(`<rss version="2.0"><channel><title>Example releases</title>${items.join('')}</channel></rss>`),
);
await once(site.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;

function publish(version: string, html: string): void {
  items.unshift(
    `<item><title>Example ${version}</title><link>${origin}/${version}</link>` +
      `<pubDate>${new Date().toUTCString()}</pubDate><description><![CDATA[${html}]]></description></item>`,
  );
}

const folder = mkdtempSync(join(tmpdir(), 'feedhorn-picture-'));
const settings = { DATA_DIR: folder, POLL_INTERVAL: '1s', ALLOWED_PRIVATE_HOSTS: '127.0.0.1', LOG_LEVEL: 'warn' };

function tmux(...args: string[]): string {
  const options = { cwd: folder, env: { PATH: process.env.PATH, ...settings }, encoding: 'utf8' } as const;
  return execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', join(folder, 'tmux'), ...args], options);
}

/** Waits until the screen shows `text`, and the prompt below it. */
async function shown(text: string): Promise<void> {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    const screen = tmux('capture-pane', '-p', '-J');
    if (screen.includes(text) && screen.trimEnd().endsWith('\n>')) return;
  }
  throw new Error(`The program never showed "${text}":\n${tmux('capture-pane', '-p')}`);
}

function svgOf(rows: string[]): string {
  let style = { bold: false, dim: false, colour: '' };
  const lines = rows.map((row, index) => {
    const spans = row.split('\x1b[').map((piece, at) => {
      const [, codes = '', text = piece] = (at > 0 && /^([\d;]*)m(.*)/.exec(piece)) || [];
      for (const code of at > 0 ? codes.split(';') : []) {
        if (code === '0' || code === '') style = { bold: false, dim: false, colour: '' };
        else if (code === '1') style.bold = true;
        else if (code === '2') style.dim = true;
        else if (code.length === 2 && code.startsWith('3')) style.colour = COLOURS[code] ?? '';
      }
      const fill = style.dim ? '#8b949e' : style.colour || (row.startsWith('>') ? '#7ee787' : '#e6edf3');
      return text && `<tspan fill="${fill}"${style.bold ? ' font-weight="bold"' : ''}>${escapeUTF8(text)}</tspan>`;
    });
    const y = PIXELS.margin + PIXELS.font + index * PIXELS.row;
    return `<text x="${PIXELS.margin}" y="${y}" xml:space="preserve">${spans.join('')}</text>`;
  });
  const [width, height] = [COLUMNS * PIXELS.column, rows.length * PIXELS.row].map((size) => size + 2 * PIXELS.margin);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<rect width="${width}" height="${height}" rx="8" fill="#0d1117"/>
<g font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="${PIXELS.font}">
${lines.join('\n')}
</g>
</svg>
`;
}

try {
  publish('2.3.0-rc.1', 'For testing only.');
  publish('2.3.0', 'Adds a dark theme.');
  tmux('new-session', '-d', '-x', String(COLUMNS), '-y', '80', process.execPath, MAIN, 'run');
  await shown('Feedhorn');
  tmux('send-keys', `/subscribe ${origin}/releases.xml filter=is:stable`, 'Enter');
  await shown('Subscribed');
  publish('2.4.0-rc.1', 'For testing only.');
  publish(
    '2.3.1',
    '<p>A <b>security release</b>. Upgrade today.</p><ul><li>Sessions now end at sign-out</li><li>Secrets in <code>config.toml</code> stay out of the log</li></ul>',
  );
  await shown('Upgrade today');
  tmux('send-keys', '/feeds why 2.4.0-rc.1', 'Enter');
  await shown('Example 2.4.0-rc.1');
  const rows = tmux('capture-pane', '-p', '-e').trimEnd().split('\n');
  writeFileSync(
    PICTURE,
    svgOf(
      rows.slice(
        rows.findIndex((row) => row.startsWith('>')),
        -2,
      ),
    ),
  );
} finally {
  site.close().closeAllConnections();
  tmux('kill-server');
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
