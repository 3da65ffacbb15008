// Preloaded with --import, this moves the program's clock by CLOCK_SHIFT_MS.
import process from 'node:process';

const realNow = Date.now;
const shiftMs = Number(process.env.CLOCK_SHIFT_MS);
Date.now = () => realNow() + shiftMs;
