// The slow jobs that were asked for, and their answers.
//
// Each question says what it is about. Its answer is given out only while the page holds that, so
// it goes when the board changes, and comes back when the change is undone.

import type { Problem } from "../engine";
import type { Finds, JobName, Jobs } from "../worker";
import { Thread } from "./thread";

export interface Question<Name extends JobName> {
  inputs: Parameters<Jobs[Name]>;
  /** Whether the page still holds what was asked about. */
  holds(answer: Answer<Name>): boolean;
  /** Called at the job's first news, unless that is a refusal. */
  accepted?(): void;
  finished?(result: ReturnType<Jobs[Name]>, answer: Answer<Name>): void;
  /** The number of moves that the job takes as given. */
  kept?: number;
  /** The id of the element in which a refusal is told. */
  home?: string;
}

export interface Answer<Name extends JobName> {
  question: Question<Name>;
  status: "working" | "done" | "cancelled" | "overtaken";
  /** The share of the work that is done, if the job can tell. */
  done?: number;
  /** How many things the job has counted so far. */
  count: number;
  finds: Finds[Name][];
  result?: ReturnType<Jobs[Name]>;
}

interface Owner {
  changed(): void;
  refuse(problem: Problem, home?: string): void;
}

export class Answers {
  private answers = new Map<JobName, unknown>();
  private threads = new Map<JobName, Thread>();

  constructor(private owner: Owner) {}

  /** The job's last answer, if it is about what the page holds now. */
  get<Name extends JobName>(name: Name): Answer<Name> | undefined {
    const answer = this.last(name);
    return answer?.status === "overtaken" || answer?.question.holds(answer) ? answer : undefined;
  }

  isWorking(name: JobName): boolean {
    return this.get(name)?.status === "working";
  }

  /** Starts a job, in place of the last one of that name. */
  ask<Name extends JobName>(name: Name, question: Question<Name>): void {
    const answer: Answer<Name> = { question, status: "working", count: 0, finds: [] };
    const thread = this.threads.get(name) ?? new Thread();
    this.threads.set(name, thread);
    this.answers.set(name, answer);
    this.owner.changed();

    let isAccepted = false;
    const update = (news: Partial<Answer<Name>>) => {
      if (!isAccepted) question.accepted?.();
      isAccepted = true;
      Object.assign(answer, news);
      this.owner.changed();
    };
    thread.run({
      name,
      inputs: question.inputs,
      progress: (done, count) => update({ done, count }),
      found: (find) => update({ finds: [...answer.finds, find] }),
      finished(result) {
        // The next hint should come at once. Any other job gives its memory back.
        if (name !== "hint") thread.close();
        update({ status: "done", result });
        question.finished?.(result, answer);
      },
      failed: (problem) => {
        this.answers.delete(name);
        this.owner.refuse(problem, question.home);
      },
    });
  }

  cancel(name: JobName, status: "cancelled" | "overtaken" = "cancelled"): void {
    const answer = this.last(name);
    if (answer?.status !== "working") return;
    this.threads.get(name)?.interrupt();
    answer.status = status;
    this.owner.changed();
  }

  /** Stops the jobs whose question has changed under them. */
  stopOvertaken(): void {
    for (const name of this.answers.keys())
      if (this.last(name)?.status === "working" && !this.get(name)) this.cancel(name, "overtaken");
  }

  /** Drops the jobs that were overtaken, once the user has moved on. */
  forgetOvertaken(): void {
    for (const name of this.answers.keys())
      if (this.last(name)?.status === "overtaken") this.answers.delete(name);
  }

  private last<Name extends JobName>(name: Name): Answer<Name> | undefined {
    return this.answers.get(name) as Answer<Name> | undefined;
  }
}
