import { CompiledQuery, PostgresAdapter } from 'kysely';
import type { Database } from '../schema.js';

/**
 * Runs SQL in which each `?` stands for a value. It is for the queries that every poll makes, which take longer to
 * build than to run.
 */
export async function direct<Row>(db: Database, text: string, values: unknown[]): Promise<Row[]> {
  let count = 0;
  const own = db.getExecutor().adapter instanceof PostgresAdapter ? text.replaceAll('?', () => `$${++count}`) : text;
  return (await db.executeQuery<Row>(CompiledQuery.raw(own, values))).rows;
}

/** The list after `values`, with places for `rows` rows. */
export function places(rows: number, columns: number): string {
  const row = `(${'?, '.repeat(columns - 1)}?)`;
  return `${row}, `.repeat(rows - 1) + row;
}
