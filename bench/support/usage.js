// Preloaded into the program, this prints its use of processor and memory at SIGUSR2 and at exit.
import { existsSync, readFileSync, writeSync } from 'node:fs';
import process from 'node:process';

const STATUS = '/proc/self/status';

function report() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  // On Linux maxRSS starts at the size of the parent process.
  const peakKb = existsSync(STATUS) ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8'))[1]) : maxRSS;
  const cpuMs = (userCPUTime + systemCPUTime) / 1000;
  const usage = { cpuMs, peakMb: (peakKb * 1024) / 1e6, residentMb: process.memoryUsage.rss() / 1e6 };
  writeSync(2, `usage ${JSON.stringify(usage)}\n`);
}

process.on('SIGUSR2', report).on('exit', report);
