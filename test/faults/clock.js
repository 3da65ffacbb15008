// Preloaded with --import, this moves the program's clock by the milliseconds in CLOCK_FILE, which SIGUSR2 reads again.
import { readFileSync } from 'node:fs';
import process from 'node:process';

const RealDate = Date;
const readShift = () => Number(readFileSync(process.env.CLOCK_FILE, 'utf8'));
let shiftMs = readShift();
process.on('SIGUSR2', () => (shiftMs = readShift()));

const realNow = RealDate.now;
RealDate.now = () => realNow() + shiftMs;
globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [target.now()], newTarget),
});
