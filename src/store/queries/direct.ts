import { CompiledQuery, sql, type Insertable } from 'kysely';
import type { Database, DatabaseKind, Schema } from '../schema.js';

/** Takes a value for the statement, and returns its placeholder. */
type Bind = (value: unknown) => string;
/** A piece of SQL, which binds its values in the order that it writes them. */
export type Clause = (bind: Bind) => string;

const PARAMETER = sql`${0}`;

/** Told by how the dialect writes a parameter, since a transaction does not name its dialect. */
export function kindOf(db: Database): DatabaseKind {
  return PARAMETER.compile(db).sql === '?' ? 'sqlite' : 'postgres';
}

/** SQL in which each `${}` is a value or another clause. */
export function clause(texts: TemplateStringsArray, ...parts: unknown[]): Clause {
  return (bind) =>
    texts.reduce((written, text, index) => {
      const part = parts[index - 1];
      return written + (typeof part === 'function' ? (part as Clause)(bind) : bind(part)) + text;
    });
}

/** Lists in brackets, as after `values` or `in`. */
export function tuples(rows: unknown[][]): Clause {
  return (bind) => rows.map((row) => `(${row.map(bind).join()})`).join();
}

/** Every row names the same columns, in the same order. */
export function insert<Table extends keyof Schema>(table: Table, rows: Insertable<Schema[Table]>[]): Clause {
  const columns = Object.keys(rows[0] ?? {}).join();
  const values = tuples(rows.map((row) => Object.values<unknown>(row).map((value) => value ?? null)));
  return (bind) => `insert into ${table} (${columns}) values ${values(bind)}`;
}

/** Adds the rows, and returns their ids in the same order. */
export async function insertRows<Table extends keyof Schema>(
  db: Database,
  table: Table,
  rows: Insertable<Schema[Table]>[],
): Promise<number[]> {
  const added = await direct<{ id: number }>(db, clause`${insert(table, rows)} returning id`);
  // Ids rise in the order of the rows, but SQLite may return them in any order.
  return added.map((row) => row.id).sort((a, b) => a - b);
}

/** SQLite plans a statement anew at each run if its limit is a bare parameter. */
export function limit(count: number): Clause {
  return clause`limit ${count} + 0`;
}

/** For the queries that every poll makes, which Kysely would take longer to build than to run. */
export async function direct<Row>(db: Database, statement: Clause): Promise<Row[]> {
  const values: unknown[] = [];
  const isNumbered = kindOf(db) === 'postgres';
  const text = statement((value) => {
    values.push(value);
    return isNumbered ? `$${values.length}` : '?';
  });
  return (await db.executeQuery<Row>(CompiledQuery.raw(text, values))).rows;
}
