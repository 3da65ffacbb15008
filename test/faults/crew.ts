import type { Env, Installation, Program } from '../support/program.js';

/** One process of the installation, started again after each kill as a service manager would. */
export class Member {
  program!: Program;
  /** When each of its lives began. */
  readonly startedAt: number[] = [];
  /** The end of the log of each life that ended unasked. */
  readonly crashes: string[] = [];
  private isEnding = false;

  constructor(
    private readonly site: Installation,
    private readonly args: string[] = [],
    private readonly env: Env = {},
  ) {
    this.start();
  }

  /** The signal leaves before this returns. */
  async kill() {
    await this.stop('SIGKILL');
    this.start();
  }

  stop(signal?: NodeJS.Signals) {
    this.isEnding = true;
    return this.program.stop(signal);
  }

  signal(signal: 'SIGSTOP' | 'SIGCONT' | 'SIGUSR2') {
    this.program.child.kill(signal);
  }

  start() {
    this.isEnding = false;
    this.startedAt.push(Date.now());
    const program = (this.program = this.site.launch(['run', ...this.args], this.env));
    void program.exited.then(() => this.isEnding || this.crashes.push(program.stderr.slice(-2000)));
  }
}
