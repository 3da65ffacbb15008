import type Sqlite from 'better-sqlite3';

const MAX_BATCH_ROWS = 5000;
const MAX_BATCH_CHARACTERS = 2_000_000;

export interface Table {
  name: string;
  /** The column that counts up by itself, and the highest value that it ever had. */
  counter?: { column: string; highest: number };
}

function textsOf(sqlite: Sqlite.Database, query: string, ...values: string[]): string[] {
  return sqlite
    .prepare<string[], string>(query)
    .pluck()
    .all(...values);
}

function counterOf(sqlite: Sqlite.Database, name: string): Table['counter'] {
  return sqlite
    .prepare<[string], Table['counter']>(
      `select info.name as "column", seq as highest
       from sqlite_sequence, pragma_table_info(sqlite_sequence.name) as info
       where sqlite_sequence.name = ? and pk = 1`,
    )
    .get(name);
}

/** The tables that hold data, each after those that it refers to. */
export function dataTables(sqlite: Sqlite.Database): Table[] {
  const visited = new Set(['migrations']);
  const tables: Table[] = [];
  function visit(name: string): void {
    if (visited.has(name)) return;
    visited.add(name);
    textsOf(sqlite, 'select "table" from pragma_foreign_key_list(?)', name).forEach(visit);
    tables.push({ name, counter: counterOf(sqlite, name) });
  }
  textsOf(sqlite, "select name from sqlite_master where type = 'table' and name not glob 'sqlite_*'").forEach(visit);
  return tables;
}

/** A table's rows as JSON arrays of bounded size, in values that PostgreSQL takes. */
export function* jsonBatches(sqlite: Sqlite.Database, table: string): Generator<string> {
  const integers = new Set(textsOf(sqlite, "select name from pragma_table_info(?) where type like '%int%'", table));
  // SQLite lets a text hold NUL and an integer column hold a fraction.
  const strict = (column: string, value: unknown): unknown => {
    if (typeof value === 'string') return value.replaceAll('\0', '');
    return typeof value === 'number' && integers.has(column) ? Math.round(value) : value;
  };
  let rows: string[] = [];
  let characters = 0;
  for (const row of sqlite.prepare(`select * from "${table.replaceAll('"', '""')}"`).iterate()) {
    const json = JSON.stringify(row, strict);
    rows.push(json);
    characters += json.length;
    if (rows.length < MAX_BATCH_ROWS && characters < MAX_BATCH_CHARACTERS) continue;
    yield `[${rows.join()}]`;
    [rows, characters] = [[], 0];
  }
  if (rows.length > 0) yield `[${rows.join()}]`;
}
