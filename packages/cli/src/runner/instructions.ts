import type { OutputOf } from '../client/types.ts';

type Session = OutputOf<'get_session'>;

function howToBuild({ id }: Session): string {
  return `When the task is built, print a short summary and exit with code 0: that hands it in. If you cannot build it, exit with another code.

At a choice that is not yours to make, ask and then exit with code 0. You will be started again with the answer.
Use the tool ask_question, or:

    throughline call ask_question sessionId=${id} text='…' options:='[{"label": "…", "recommended": true}, {"label": "…"}]'`;
}

function howToReview({ nodeId, gate }: Session): string {
  return `Review what was handed in, and give your verdict (approved, changes_requested or needs_user_decision) before you exit.
Use the tool submit_verdict, or:

    throughline call submit_verdict nodeId=${nodeId} gate=${gate} verdict=approved summary='…'`;
}

/** The last section of what an agent is given: how this run ends. */
export function instructionsFor(session: Session): string {
  const how = session.gate ? howToReview(session) : howToBuild(session);
  return `## This run\n\nYour session is ${session.id}, and it holds this task: do not claim another.\n\n${how}\n`;
}
