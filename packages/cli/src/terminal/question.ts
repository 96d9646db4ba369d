import type { OutputOf } from '../client/types.ts';
import type { Output } from './output.ts';
import { oneLine } from './text.ts';

export type Question = OutputOf<'answer_question'>['question'];

function indented(text: string, depth: number): string {
  return text.replace(/^/gm, ' '.repeat(depth));
}

/** All that a person needs in order to answer, including what each option would change. */
export function showQuestion({ line, paint }: Output, question: Question): void {
  const about = [...question.affects.nodes, ...question.affects.requirements].join(', ');
  line(paint('dim', `${question.id}, from ${oneLine(question.askedBy.name)}${about && `, about ${about}`}`));
  line(paint('bold', oneLine(question.text)));
  if (question.context) line(indented(question.context, 2));
  for (const { id, label, description, recommended, edits } of question.options) {
    line(paint('cyan', `  ${id}) `), oneLine(label), recommended ? paint('green', ' (recommended)') : '');
    if (description) line(paint('dim', indented(description, 5)));
    for (const edit of edits) {
      const [target, change] =
        'nodeId' in edit ? [edit.nodeId, edit.description] : [edit.requirementId, JSON.stringify(edit.fields)];
      line(paint('yellow', indented(`Changes ${target} to: ${change}`, 5)));
    }
  }
  for (const { by, text, optionIds } of question.replies) {
    line(paint('magenta', `  ${oneLine(by.name)}: `), oneLine(`${optionIds.join(', ')} ${text ?? ''}`));
  }
}
