import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Certificate {
  key: string;
  cert: string;
}

interface Terms {
  /** Without it, the certificate signs itself. */
  by?: Certificate;
  /** The first and last day, counted from now. */
  days?: [number, number];
  usage?: string;
}

const dateIn = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().replace(/[-:T]|\.\d+/g, '');

/** A site's certificate for a name with a dot in it, and otherwise a CA's. */
export function issue(name: string, { by, days = [-1, 1], usage = 'serverAuth' }: Terms = {}): Certificate {
  const folder = mkdtempSync(join(tmpdir(), 'feedhorn-tls-'));
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' }) as string;
  const extensions = name.includes('.')
    ? `subjectAltName=${isIP(name) ? 'IP' : 'DNS'}:${name}\nextendedKeyUsage=${usage}`
    : 'basicConstraints=critical,CA:true';
  const config = `[ca]\ndefault_ca=own\n[own]\ndatabase=index\nserial=serial\nnew_certs_dir=.\ndefault_md=sha256
policy=names\nx509_extensions=extensions\n[names]\ncommonName=supplied\n[extensions]\n${extensions}\n`;
  const files = { key, config, index: '', 'ca.key': by?.key ?? key, 'ca.pem': by?.cert ?? '' };
  const openssl = (line: string, ...more: string[]) =>
    execFileSync('openssl', [...line.split(' '), ...more], { cwd: folder, stdio: 'pipe' });
  try {
    for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
    openssl('req -new -key key -out request -subj', `/CN=${name}`);
    openssl(
      `ca -batch -notext -create_serial -config config -in request -out cert -keyfile ca.key ${by ? '-cert ca.pem' : '-selfsign'}`,
      ...['-startdate', dateIn(days[0]), '-enddate', dateIn(days[1])],
    );
    return { key, cert: readFileSync(join(folder, 'cert'), 'utf8') };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
