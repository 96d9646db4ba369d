const ASKING = `At a choice that is not yours to make, ask and then exit with code 0. You will be started again with the answer.
Use the tool ask_question, or:

    throughline call ask_question '{"sessionId": "SESSION", "text": "…", "options": [{"label": "…", "recommended": true}, {"label": "…"}]}'`;

const BUILDING = `When the task is built, print a short summary and exit with code 0: that hands it in. If you cannot build it, exit with another code.

${ASKING}`;

const REVIEWING = `Review what was handed in, and give your verdict (approved, changes_requested or needs_user_decision) before you exit.
Use the tool submit_verdict, or:

    throughline call submit_verdict '{"nodeId": "NODE", "gate": "GATE", "verdict": "approved", "summary": "…"}'`;

/** The last section of what an agent is given: how this run ends. */
export function instructionsFor({
  id,
  nodeId,
  gate,
}: {
  id: string;
  nodeId: string | null;
  gate: string | null;
}): string {
  const how = (gate ? REVIEWING : BUILDING)
    .replace('SESSION', id)
    .replace('NODE', nodeId ?? '')
    .replace('GATE', gate ?? '');
  return `## This run\n\nYour session is ${id}, and it holds this task: do not claim another.\n\n${how}\n`;
}
