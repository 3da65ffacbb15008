import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { Fault, reasonOf } from '../core/fault.js';
import { MAX_BODY_MEGABYTES } from '../feeds/limits.js';
import { decodeText } from '../feeds/parse/decode.js';
import { en } from '../locales/en.js';

/** A file that the operator names, or for `-`, standard input. */
export async function readText(file: string, maxMegabytes = MAX_BODY_MEGABYTES): Promise<string> {
  const checkSize = (bytes: number): void => {
    if (bytes > maxMegabytes * 2 ** 20) throw new Error(`it is larger than the limit of ${maxMegabytes} MB`);
  };
  try {
    if (file !== '-') checkSize((await stat(file)).size);
    const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file));
    checkSize(bytes.length);
    const text = decodeText(bytes);
    if (typeof text !== 'string') throw new Error(en.problem(text.problem));
    return text;
  } catch (error) {
    throw new Fault(`Cannot read ${file}: ${reasonOf(error)}`);
  }
}
