import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../text";

export interface Pending<T> {
  /** The last answer stays while the next is worked out. */
  answer?: T;
  error?: string;
  isBusy: boolean;
}

/** Asks the worker again whenever one of `inputs` changes. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): Pending<T> {
  const [state, setState] = useState<Pending<T>>({ isBusy: true });
  useEffect(() => {
    let isCurrent = true;
    setState(({ answer }) => ({ answer, isBusy: true }));
    ask().then(
      (answer) => isCurrent && setState({ answer, isBusy: false }),
      (error) => isCurrent && setState({ error: messageOf(error), isBusy: false }),
    );
    return () => {
      isCurrent = false;
    };
  }, inputs);
  return state;
}
