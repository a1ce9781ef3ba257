// Joins the parts of the page: a change in the workspace goes to the compiler and the address, and its outcome to all.

import { assistance } from "./page/assistance.ts";
import { Compiler } from "./page/compiler.ts";
import { menu } from "./page/dom.ts";
import { Output } from "./page/output.ts";
import { Preview } from "./page/preview.ts";
import { report, say, warn } from "./page/report.ts";
import { copyOnClick, onFiles } from "./page/transfer.ts";
import { Workspace } from "./page/workspace.ts";
import { Address } from "./project/address.ts";
import { EXAMPLES } from "./project/examples.ts";
import { hasEntryPoint, projectOf } from "./project/guess.ts";
import { type Project, textOf } from "./project/project.ts";
import type { Outcome } from "./worker/protocol.ts";

const address = new Address();
const compiler = new Compiler({
  onOutcome: show,
  onSlow: () => say("The compile is taking long. ", ["Stop", stop]),
  onFailure: (reason) => say(`The compiler failed: ${reason}. `, ["Try again", retry]),
});
const help = assistance(
  compiler,
  (offset) => ({ project: workspace.project, file: workspace.shown, offset }),
  ({ path, start }) => workspace.goTo(path, start),
);
const workspace: Workspace = new Workspace(help, () => {
  warn("");
  address.keep(workspace.project);
  compile();
});
const output = new Output(compile);
const preview = new Preview({
  onOpen: compile,
  onValues(values) {
    workspace.setValues(values);
    address.keep(workspace.project);
  },
});
const example = menu("#example", Object.keys(EXAMPLES), (name) => begin(EXAMPLES[name]));

function compile(): void {
  const { project } = workspace;
  if (project.files.length === 0) return;
  example.selectedIndex = Object.values(EXAMPLES).findIndex((each) => textOf(each) === textOf(project));
  compiler.submit({ project, view: output.view, glslVersion: output.glslVersion, api: preview.api });
}

function stop(): void {
  compiler.stop();
  say("Stopped. ", ["Try again", retry]);
}

function retry(): void {
  say("Compiling…");
  compile();
}

function show(outcome: Outcome): void {
  const { main, values } = workspace.project;
  const shown = outcome.products?.shown;
  workspace.show(outcome);
  report(outcome, main, (problem) => workspace.goTo(problem.file, problem));
  output.show(outcome, main);
  if (outcome.view === "preview" && shown) preview.show("scene" in shown ? shown.scene : undefined, values);
}

/** Back leads to the project that was there. */
function begin(project: Project): void {
  warn("");
  address.push(project);
  workspace.load(project);
  compile();
}

async function followAddress(): Promise<void> {
  const project = await address.read();
  warn(project === undefined && location.hash !== "" ? "The link is damaged, so this is an example." : "");
  workspace.load(project ?? Object.values(EXAMPLES)[0]);
  compile();
}

onFiles((files, refused) => {
  if (files.some(hasEntryPoint)) begin(projectOf(files));
  else if (files.length > 0) workspace.add(files);
  warn(refused.length > 0 ? `This is not the text of a shader: ${refused.join(", ")}` : "");
});
copyOnClick("#share", async () => {
  address.keep(workspace.project);
  await address.save();
  return location.href;
});
addEventListener("hashchange", followAddress);
followAddress();
