export const INSTRUCTIONS = `Throughline holds the plan, the open questions and the decisions that you share with people and other agents.
1. get_project_context tells you where things stand.
2. claim_next_task gives a task, a session and its context. Follow the decisions in it.
3. At a choice that is not yours to make, ask_question instead of guessing, then wait_for_resume. Record a choice that is yours with record_decision.
4. report_progress on long work, complete_task at the end, and claim again.
To plan, use build_hierarchy: titles name things that will exist, not chores. A refusal says how to mend the call.`;

/** The tools that are listed by default, since context is what agents pay for, each with when to call it and what follows. */
export const ADVICE: Record<string, string> = {
  list_projects: 'Call it if you do not know the slug.',
  scaffold_project: 'Next, build_hierarchy.',
  get_project_context: 'Next, claim_next_task.',
  search: 'Call it before you ask or plan: it may be there.',
  build_hierarchy: 'Leaves are tasks. Next, add_requirement and plan_release.',
  update_node: 'To finish a task, use complete_task.',
  add_requirement: 'Put criteria here, not in titles.',
  create_release: 'Next, plan_release.',
  plan_release: 'Check it with get_usm_view.',
  get_usm_view: 'Call it to see what is unplanned.',
  claim_next_task: 'Keep `session.id`. If `session.resume` is set, follow its prompt. End with complete_task.',
  get_dev_context: 'A claim already gives it.',
  report_progress: 'Call it every few minutes, and heed `impact`.',
  complete_task: 'Next, claim_next_task.',
  block_task: 'Next, claim_next_task.',
  ask_question: 'Give 2 to 5 options and recommend one. Next, wait_for_resume.',
  answer_question: 'Only for what your owner told you, never your own view.',
  wait_for_resume: 'Then follow `resume.prompt`.',
  record_decision: 'If the choice is not yours, ask_question.',
  submit_verdict: 'Find work with claim_next_task and `gate`.',
};

/** Commands that create nothing by name, yet overwrite nothing either. Any other that does not create may destroy. */
export const ONLY_ADDING = new Set([
  ...['claim_next_task', 'report_progress', 'complete_task', 'block_task', 'release_task', 'submit_verdict'],
  ...['wait_for_resume', 'continue_session', 'restore_node', 'discover_complete', 'accept_proposal'],
]);
