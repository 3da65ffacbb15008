import process from 'node:process';

export default async function teardown() {
  await globalThis.postgres?.stop();
  delete process.env.TEST_POSTGRES_PORT;
}
