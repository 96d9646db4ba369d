import { paths, readPass, refuseKey } from '@throughline/core';
import { Alert } from '../parts/bits.tsx';
import { answering, cardActions } from '../parts/card-actions.ts';
import { Bare, framed } from '../parts/frame.tsx';
import { Continue, QuestionCard } from '../parts/question-card.tsx';
import type { Page, Visit } from '../visit.ts';

export const question: Page = {
  async draw(visit) {
    const project = visit.param('project');
    const questionId = visit.param('questionId');
    const [card, { previousId, nextId }] = await Promise.all([
      visit.call('get_question_card', { questionId }),
      visit.call('get_question', { questionId }),
    ]);
    return framed(
      visit,
      { title: card.question.text, at: 'inbox' },
      <>
        <header class="bar">
          <h1 class="grow">Question</h1>
          {previousId && (
            <a class="button" href={paths.question(project, previousId)} data-key="k">
              Previous
            </a>
          )}
          {nextId && (
            <a class="button" href={paths.question(project, nextId)} data-key="j">
              Next
            </a>
          )}
          <Continue visit={visit} project={project} card={card} />
        </header>
        <QuestionCard visit={visit} project={project} card={card} />
      </>,
    );
  },
  actions: cardActions,
};

/** The link's pass takes the place of any cookie. The store holds it to its one question. */
function withPass(visit: Visit): Visit {
  visit.caller = { pass: visit.param('pass') };
  return visit;
}

export const linkedCard: Page = {
  async draw(visit) {
    const { environment, now } = visit.instance;
    const { project, questionId } = readPass(environment, visit.param('pass'), now())?.card ?? refuseKey();
    const card = await withPass(visit).call('get_question_card', { questionId }, project);
    const stillWaits = card.question.status !== 'open' && card.waitingSessionIds.length > 0;
    return (
      <Bare title="A question for you" wide>
        <h1 class="hidden">A question for you</h1>
        <Alert problem={visit.problem} />
        <QuestionCard visit={visit} project={project} card={card} isLinked />
        <p class="quiet">
          {stillWaits && 'The agent still waits, for another answer or for Continue. '}
          <a href={paths.question(project, questionId)}>Open it in Throughline</a> to do more.
        </p>
      </Bare>
    );
  },
  actions: Object.fromEntries(
    Object.entries(answering).map(([name, action]) => [name, (visit: Visit) => action(withPass(visit))]),
  ),
};
