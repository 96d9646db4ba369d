import crypto from 'node:crypto';
import http from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { vi } from 'vitest';
import type { Chance } from './chance.ts';

const START = Date.UTC(2030, 0, 1);
const MOST_STEPS = 200_000;

let realWork: Promise<unknown> = Promise.resolve();

export function sleep(ms = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Runs real I/O, one piece at a time, while the clock stands still. */
export function inNoTime<T>(work: () => Promise<T>): Promise<T> {
  const done = realWork.then(work);
  realWork = done.catch(() => undefined);
  return done;
}

async function untilAllWait(): Promise<void> {
  for (let seen: unknown; seen !== realWork; ) {
    seen = realWork;
    await realWork;
    await timers.setImmediate();
  }
}

function timeoutSignal(ms: number): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** Replaces all through which a run could differ from the last. Returns the way back. */
function takeOverNode(chance: Chance, request: unknown): () => void {
  vi.useFakeTimers({ now: START, toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] });
  const replacements = [
    [timers, 'setTimeout', sleep],
    [AbortSignal, 'timeout', timeoutSignal],
    [Math, 'random', chance.fraction],
    [crypto, 'randomBytes', chance.bytes],
    [crypto, 'randomUUID', () => chance.bytes(16).toString('hex')],
    [http, 'request', request],
  ];
  const originals = replacements.map(([owner, name]) => [owner, name, owner[name]]);
  function install(functions) {
    for (const [owner, name, each] of functions) owner[name] = each;
    syncBuiltinESMExports();
  }
  install(replacements);
  return () => {
    install(originals);
    vi.useRealTimers();
  };
}

/**
 * Runs `story` on a clock that jumps to the next timer whenever everything waits. An hour then costs nothing,
 * and the order of events follows from `chance` alone. `request` takes the place of `http.request`.
 */
export async function inVirtualTime<T>(chance: Chance, request: unknown, story: () => Promise<T>): Promise<T> {
  const restore = takeOverNode(chance, request);
  try {
    let isOver = false;
    const ending = story();
    void Promise.allSettled([ending]).then(() => {
      isOver = true;
    });
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      await untilAllWait();
      if (isOver) return await ending;
      vi.advanceTimersToNextTimer();
    }
    throw new Error('the simulation never came to rest');
  } finally {
    restore();
  }
}
