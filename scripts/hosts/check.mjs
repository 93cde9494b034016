// Started by ./check, inside its sandbox.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { HOSTS } from "./hosts.mjs";
import { logIn } from "./login.mjs";
import { startModel } from "./model.mjs";
import { ERRANDS } from "./team.mjs";

const launcher = resolve(import.meta.dirname, "../../ropewalk");
const modules = resolve(process.argv[2], "node_modules");
const installed = readdirSync(modules, { recursive: true });
const scratch = mkdtempSync("/var/tmp/ropewalk-hosts-");
const bare = (home) => ({ HOME: home, PATH: "/usr/bin:/bin" });
const atTheHub = (home) => ({ ...bare(home), ROPEWALK_DATA: join(scratch, "hub") });

async function run([program, ...words], env) {
  const running = promisify(execFile)(program, words, { env, cwd: join(env.HOME, "work"), timeout: 120_000 });
  running.child.stdin.end();
  return (await running).stdout.trim();
}

function newHome(files = {}) {
  const home = mkdtempSync(join(scratch, "home-"));
  mkdirSync(join(home, "work"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  return home;
}

function located(part) {
  if (typeof part === "string") return part;
  const found = installed.find((path) => part.test(path));
  assert(found, `nothing under ${modules} matches ${part}`);
  return join(modules, found);
}

const owner = atTheHub(newHome());
const ropewalk = (...words) => run([launcher, ...words], owner);
const call = async (operation, args) => JSON.parse(await ropewalk("call", operation, JSON.stringify(args)));

async function takesATask(name, way) {
  const title = `Greet ${name} by ${way}`;
  const task = (await call("task.create", { title })).task.id;
  const model = await startModel(["work_command", () => ({ op: "work.take", task })]);
  try {
    const host = HOSTS[name](model.url);
    const program = host.program.map(located);
    const home = newHome(host.files);
    const key = way === "http" ? { ROPEWALK_API_KEY: await ropewalk("key", "mint", name) } : {};
    const env = { ...bare(home), ...host.variables, ...key };
    const transport = way === "stdio" ? "stdio" : "http";
    await run([launcher, "configure", "agent-toolkit", "--host", name, "--transport", transport], { ...atTheHub(home), ...key });
    if (way === "oauth") await logIn([...program, ...host.login], env, await ropewalk("open", "--no-browser"));
    const output = await run([...program, ...host.arguments], env);

    assert((await call("claim.inspect", { task })).claim, `${task} was not taken. The host said: ${output}`);
    assert(model.heard.some((request) => request.includes(title)), "the model never saw the task");
    assert(model.heard.some((request) => /deliver tasks from the team|ropewalk\/SKILL\.md/.test(request)), "the model never saw the skill");
    return await run([...program, "--version"], env);
  } finally {
    model.stop();
  }
}

/** A runner with that host alone, under the permissions that it has by default, does one errand. */
async function runsAnErrand(name, way) {
  const key = `${name}-${way}`;
  await call("project.create", { key });
  const inProject = async (operation, args) => JSON.parse(await ropewalk("call", operation, JSON.stringify(args), "--project", key));
  const errand = ERRANDS[way](name, inProject);
  const model = await startModel(...errand.steps);
  const host = HOSTS[name](model.url);
  const program = host.program.map(located);
  const home = newHome({
    ...host.files,
    "work/runner.toml": `verify = "sh verify.sh"\n[runtimes.${name}]\ncommand = ${JSON.stringify(program)}\n`,
    "work/verify.sh": "grep hello greeting.txt && echo verified-$((6 * 7))\n",
  });
  const env = { ...atTheHub(home), ...host.variables };
  await run(["/bin/sh", "-c", "git init -qb main && git add . && git -c user.name=dev -c user.email=dev@example.com commit -qm Start"], env);
  const runner = spawn(launcher, ["runner", "--project", key], { env, cwd: join(home, "work"), stdio: ["ignore", "ignore", "pipe"] });
  try {
    assert.match(String(await once(runner.stderr, "data")), /Ready/);
    await errand.check(model);
    return await run([...program, "--version"], env);
  } finally {
    runner.kill();
    model.stop();
  }
}

const hub = spawn(launcher, ["serve", "--port", "0"], { env: owner, stdio: ["ignore", "pipe", "inherit"] });
await once(hub.stdout, "data");
let failed = false;
for (const name of process.argv.length > 3 ? process.argv.slice(3) : Object.keys(HOSTS)) {
  for (const way of ["stdio", "http", ...(HOSTS[name]("").login ? ["oauth"] : []), ...Object.keys(ERRANDS)]) {
    try {
      console.log(`ok    ${name} by ${way}: ${await (way in ERRANDS ? runsAnErrand : takesATask)(name, way)}`);
    } catch (error) {
      console.log(`FAIL  ${name} by ${way}: ${error.message}`);
      failed = true;
    }
  }
}
hub.kill();
await once(hub, "exit");
rmSync(scratch, { recursive: true, force: true });
process.exit(failed ? 1 : 0);
