import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lintTitle, TitleRule } from './lint.ts';

const rulesOf = (title: string) => lintTitle(title).map(({ rule }) => rule);
const suggestionFor = (title: string) => /try "(.*)"\.$/.exec(lintTitle(title)[0]?.hint ?? '')?.[1];

const REFUSED: Record<TitleRule, string[]> = {
  imperative: [
    'Add gift cards',
    '  FIX   rounding',
    'Fix: rounding',
    'Add/remove guests',
    'Create button',
    'Remove legacy invoices',
    'Test the till',
    'Delete unused coupons',
    'Set up backups',
    'Re-enable receipts',
    'Design and implement refunds',
    'Split checkout into steps',
    'Build OrderList',
    'Update till to support vouchers',
    'Please add tips',
    '2.1: Add tips',
    'Step 3: Add tips',
    '[Till] Add tips',
    'Налаштувати пошту',
    'Додайте знижки',
    'Протестировать кассу',
  ],
  pipeline: ['Order → invoice → receipt', 'Order->invoice=>receipt'],
  plus_list: ['Till + printer', 'Каса + принтер'],
  slash_list: ['Visa/Amex/cash payments', 'Email / SMS / push alerts'],
  comma_list: ['Tips, refunds, vouchers', 'Tips,refunds,vouchers', 'Чеки, знижки, повернення'],
  acceptance: ['Till (must work offline)', 'Till [all tests pass]', 'Search (p95 < 200 ms)', 'Каса (без регресій)'],
  too_long: ['One two three four five six seven eight nine ten eleven'],
};

describe.each(TitleRule.options)('%s', (rule) => {
  test.each(REFUSED[rule])('refuses "%s"', (title) => {
    expect(rulesOf(title)).toEqual([rule]);
  });
});

test.each([
  '',
  'Build cache',
  'Test plan for the till',
  'Plan A rollout',
  'Import and export',
  'Remove button',
  'Verify email page',
  'Allow list',
  'Update emails to subscribers',
  'Add-ins gallery',
  'Fixed prices',
  '"Add to basket" button',
  'Phase 2: Refunds',
  'Запити клієнтів',
  'Печать чеков',
  'Створення рахунку',
  'Draft → paid transition',
  'Ctrl + Shift + P palette',
  'Ages 18+ gate',
  'src/till/printing module',
  'till/printing/paper.ts',
  'https://shop.example/a/b page',
  'orders/:id/lines route',
  '`till/printing/paper` module',
  'DD/MM/YYYY dates',
  'Sale of 24/12/2026',
  'Cap of 1,000,000 points',
  'Fast, quiet printer',
  'Звіт, який бачить касир, за день',
  'Checkout (no account)',
  'Test suite (regression)',
  'One two three four five — six seven eight nine ten',
])('passes "%s"', (title) => {
  expect(lintTitle(title)).toEqual([]);
});

test('every broken rule is reported, with where the excess goes', () => {
  expect(lintTitle('Add till + printer (TDD)')).toEqual([
    { rule: 'imperative', hint: expect.stringContaining('Name the thing') },
    { rule: 'plus_list', hint: expect.stringContaining('child node') },
    { rule: 'acceptance', hint: expect.stringContaining('requirement') },
  ]);
});

test.each([
  ['Add a gift card page', 'Gift card page'],
  ['1.2: Set up nightly backups', 'Nightly backups'],
  ['Implement iOS widget', 'iOS widget'],
  ['Create till and configure printer', undefined],
  ['Fix crash', undefined],
  ['Remove coupons', undefined],
  ['Add logo to receipt', undefined],
  ['Create and send invoices', undefined],
  ['Add tips, refunds, vouchers', undefined],
  ['Додати знижку', undefined],
  ['Add', undefined],
])('the title suggested for "%s" is %s', (title, suggestion) => {
  expect(rulesOf(title)).toContain('imperative');
  expect(suggestionFor(title)).toBe(suggestion);
});

test('composed and decomposed letters get the same verdict', () => {
  const word = fc.constantFrom('Додай', 'Создайте', 'café', 'чек,', 'який', '(без регресій)', '+');
  fc.assert(
    fc.property(fc.array(word, { maxLength: 6 }), (words) => {
      const title = words.join(' ');
      expect(lintTitle(title.normalize('NFD'))).toEqual(lintTitle(title));
    }),
    { seed: 1 },
  );
});
