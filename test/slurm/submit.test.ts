import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { hostname, tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { file, folder, run, runWith, textOf } from "../command";
import { png, rdkitSvg } from "../drawings";
import { grid, pdfOf, SIX } from "../pdfs";

const state = mkdtempSync(join(tmpdir(), "slurm-"));
const env = { ...process.env, SLURM_CONF: join(state, "slurm.conf") };
const slurm = (program, ...args) =>
  execFileSync(program, args, { env, encoding: "utf8", stdio: "pipe" }).trim();
const eventually = (read) => expect.poll(read, { timeout: 280_000, interval: 100 });
const daemons = [];

const freePort = () =>
  new Promise((done) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => done(port));
    });
  });

/** A cluster of this one machine, with its own key, ports and state. */
beforeAll(async () => {
  const [host, user, socket] = [hostname().split(".")[0], userInfo().username, join(state, "munge.socket")];
  chmodSync(state, 0o755);
  mkdirSync(join(state, "spool"));
  writeFileSync(join(state, "key"), randomBytes(64), { mode: 0o600 });
  // No cgroup is used, but the plugin for version 2 would want systemd.
  writeFileSync(join(state, "cgroup.conf"), "CgroupPlugin=cgroup/v1\n");
  writeFileSync(
    env.SLURM_CONF,
    `ClusterName=test
SlurmctldHost=${host}(127.0.0.1)
SlurmctldPort=${await freePort()}
SlurmdPort=${await freePort()}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=${user}
SlurmdUser=${user}
AuthInfo=socket=${socket},cred_expire=10
StateSaveLocation=${state}
SlurmdSpoolDir=${state}/spool
SlurmctldPidFile=${state}/controller.pid
SlurmdPidFile=${state}/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=2,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=${host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
`,
  );
  const start = (program, ...args) => daemons.push(spawn(program, args, { env, stdio: "ignore" }));
  start(
    "munged",
    "--foreground",
    "--force",
    `--socket=${socket}`,
    ...["key", "pid", "seed"].map((name) => `--${name}-file=${state}/${name}`),
  );
  await vi.waitUntil(() => existsSync(socket), 20_000);
  start("slurmctld", "-D");
  start("slurmd", "-D");
  await vi.waitFor(() => expect(slurm("sinfo", "--noheader", "--format=%T")).toBe("idle"), 60_000);
});

afterAll(() => {
  for (const daemon of daemons) daemon.kill("SIGKILL");
  rmSync(state, { recursive: true, maxRetries: 5 });
});

test("a job array, with a task killed midway, writes what one machine would", async () => {
  const pictures = await Promise.all(SIX.map((smiles) => png(rdkitSvg(smiles))));
  for (let index = 0; index < 450; index++) file(`corpus/${index}.png`, pictures[index % pictures.length]);
  file("corpus/it's a paper.pdf", await pdfOf(grid, grid));
  file("corpus/damaged.png", "not a picture");

  const submitted = runWith(
    { env },
    "submit",
    "recognize",
    "corpus",
    "--into",
    "array.kekulens.jsonl",
    "--tasks",
    "3",
  );
  expect(submitted.stderr).toContain("452 files in 3 tasks");
  const [array] = submitted.stdout.split("\n");
  await eventually(() => existsSync(join(folder, ".array.kekulens.jsonl.part-0"))).toBe(true);
  const job = /^JobId=(\d+)/.exec(slurm("scontrol", "show", "job", `${array}_0`))[1];
  const pids = slurm("scontrol", "listpids", job).match(/^\d+/gm);
  process.kill(
    Number(pids.find((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("slurm-task"))),
    "SIGKILL",
  );

  await eventually(() => slurm("squeue", "--noheader")).toBe("");
  expect(slurm("scontrol", "show", "job", `${array}_0`)).toContain("Restarts=1");
  run("recognize", "corpus", "--device", "cpu", "--into", "single.kekulens.jsonl");
  expect(textOf("array.kekulens.jsonl")).toBe(textOf("single.kekulens.jsonl"));
});
