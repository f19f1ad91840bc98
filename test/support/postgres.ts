import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "pg";
import { freePort } from "./ports.ts";

const DEBIAN = "/usr/lib/postgresql";

/** A real Postgres in a temporary folder, on a free port of loopback. */
export async function startPostgres() {
  const programs = findPrograms();
  const folder = mkdtempSync(join(tmpdir(), "takeback-postgres-"));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } };
  const initdb = ["-D", folder, "-U", "takeback", "-A", "trust", "-E", "UTF8", "--no-sync"];
  execFileSync(join(programs, "initdb"), initdb, options);
  const port = await freePort();
  const urlOf = (database: string) => `postgres://takeback@127.0.0.1:${port}/${database}`;
  let server: ChildProcess | undefined;
  let databases = 0;
  let certificates = 0;

  const start = () =>
    new Promise<void>((resolve, reject) => {
      const args = ["-D", folder, "-h", "127.0.0.1", "-p", `${port}`, "-k", ""];
      // After a crash it would otherwise sync each file of each test's database by itself.
      if (process.platform === "linux") args.push("-c", "recovery_init_sync_method=syncfs");
      const child = spawn(join(programs, "postgres"), args, options);
      let output = "";
      child.stderr.on("data", (chunk) => {
        output = `${output}${chunk}`.slice(-4096);
        if (output.includes("ready to accept connections")) resolve();
      });
      child.on("exit", () => reject(new Error(`Postgres did not start:\n${output}`)));
      server = child;
    });
  /** Postgres's immediate shutdown, after which it must recover as from a crash. */
  const crash = async () => {
    if (server?.kill("SIGQUIT")) await once(server, "exit");
  };

  await start();
  return {
    start,
    crash,
    /** Runs one of Postgres's own tools, such as pg_dump, and returns its output. */
    run: (tool: string, args: string[], input?: Buffer) =>
      execFileSync(join(programs, tool), args, { input }),
    /** The address of a new database: empty, or a copy of the one at an address. */
    async newDatabase(like = urlOf("template1")) {
      const name = `store${++databases}`;
      await queryPostgres(
        urlOf("postgres"),
        `create database ${name} template ${new URL(like).pathname.slice(1)}`,
      );
      return urlOf(name);
    },
    /** From now on it offers TLS, with a new certificate that it signed itself. Resolves with that file's path. */
    async offerTls(names: string) {
      const file = join(folder, `certificate-${++certificates}`);
      const request =
        "req -x509 -nodes -days 1 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=db";
      const files = ["-addext", `subjectAltName=${names}`, "-out", `${file}.pem`, "-keyout", `${file}.key`];
      execFileSync("openssl", [...request.split(" "), ...files], { ...options, stdio: "pipe" });
      const settings = ["ssl = on", `ssl_cert_file = '${file}.pem'`, `ssl_key_file = '${file}.key'`];
      for (const setting of settings) await queryPostgres(urlOf("postgres"), `alter system set ${setting}`);
      await queryPostgres(urlOf("postgres"), "select pg_reload_conf()");
      const offered = async () =>
        (await queryPostgres(urlOf("postgres"), "show ssl_cert_file"))[0].ssl_cert_file;
      while ((await offered()) !== `${file}.pem`) await sleep(20);
      return `${file}.pem`;
    },
    async stop() {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function queryPostgres(url: string, text: string) {
  const client = new Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** As in a failover: going read-only cuts every session, and those that begin meanwhile stay read-only for good. */
export async function setReadOnly(databaseUrl: string, isReadOnly: boolean) {
  const name = new URL(databaseUrl).pathname.slice(1);
  const other = new URL("postgres", databaseUrl).href;
  await queryPostgres(other, `alter database ${name} set default_transaction_read_only = ${isReadOnly}`);
  if (isReadOnly)
    await queryPostgres(
      other,
      `select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`,
    );
}

function findPrograms(): string {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...debian];
  const found = folders.find((folder) => existsSync(join(folder, "initdb")));
  if (found) return dirname(realpathSync(join(found, "initdb")));
  throw new Error(
    "This needs Postgres's initdb on PATH. Get it with `apt-get install postgresql` or `brew install postgresql`.",
  );
}

/** Postgres and PgBouncer refuse to run as root. */
export function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: idOf("-u"), gid: idOf("-g") };
}
