const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** English verbs that mark a title as work whatever follows them. */
export const WORK_VERBS = wordSet(`
  add create implement fix
  adapt adjust adopt allow analyse analyze apply assess automate avoid centralise centralize clarify conduct configure
  consolidate convert customise customize decide decouple define deprecate determine develop eliminate enforce enhance
  ensure establish evaluate expose extend finalise finalize generate harden identify implement improve incorporate
  initialise initialize integrate introduce investigate migrate modernise modernize modify optimise optimize perform
  populate prepare prevent provide refactor refine reimplement remove reorganise reorganize replace restructure revise
  simplify specify stabilise stabilize standardise standardize streamline unify validate verify
`);

/** English verbs that also open the name of a thing: "Build pipeline", "Delete button". */
export const NOUN_VERBS = wordSet(`
  audit benchmark build bump capture change check clean cleanup collect complete connect copy debug delete deploy design
  disable display document draft drop emit enable expand export extract finish handle hide hook import improve include
  increase inject install limit load make map merge move parse patch persist plan polish port publish rebuild record
  redesign reduce register release rename render repair research resolve restore return review rework rewrite run save
  scaffold send set setup ship show split store support switch test track update upgrade use wire wrap write
`);

/** Verbs of two words, which as nouns are spelt as one: "set up" and "setup". */
export const PHRASAL_VERBS: ReadonlySet<string> = new Set([
  'build out',
  'clean up',
  'figure out',
  'find out',
  'flesh out',
  'get rid',
  'hook up',
  'look into',
  'make sure',
  'set up',
  'speed up',
  'spin up',
  'tidy up',
  'wire up',
  'write up',
]);

export const ARTICLES = wordSet('a an the');

/** Words that open a verb's object and never stand second in a compound noun. */
export const OBJECT_OPENERS = wordSet('a an the all any each every our your their its this these those some it them');

/** Ukrainian and Russian work verbs, as infinitives and as commands. */
export const SLAVIC_VERBS = wordSet(`
  додати додай додайте створити створи створіть виправити виправ виправте зробити зроби зробіть реалізуй реалізуйте
  розробити впровадити написати оновити видалити прибрати змінити замінити переробити переписати перенести перевірити
  підключити покращити поліпшити полагодити підготувати описати визначити дослідити розгорнути встановити налагодити
  забезпечити увімкнути вимкнути винести провести спростити прискорити розширити доробити зібрати запустити покрити

  добавить добавь добавьте создать создай создайте исправить исправь исправьте сделать сделай сделайте реализуй реализуйте
  разработать внедрить написать обновить удалить убрать изменить заменить переделать переписать перенести проверить
  подключить улучшить починить поправить подготовить описать определить развернуть установить настроить построить
  обеспечить включить отключить вынести упростить ускорить расширить доработать доделать собрать запустить покрыть
`);

/** Endings that only an infinitive has. Shorter ones also end nouns: "запити", "печать". */
export const SLAVIC_INFINITIVE = /\p{L}{2}(?:увати|ювати|овать)$/u;

/** Words that make the text in a bracket a condition of being done. */
export const CRITERIA_WORDS = wordSet(`
  tdd must should shall regression regressions passing passes tested acceptance
  має повинен повинна повинно регресій должен должна должно регрессий
`);
