import { createContext, useContext, useEffect, useState } from "react";
import type { Calls, Host, ParamsOf } from "../host";

export const HostContext = createContext(undefined as unknown as Host);
export const useHost = (): Host => useContext(HostContext);

/** Calls the host for its effect. The host itself tells the user when that fails. */
export function useAct(): <M extends keyof Calls>(method: M, ...params: ParamsOf<M>) => void {
  const { call } = useHost();
  return (...args: unknown[]) =>
    void (call as (...given: unknown[]) => Promise<unknown>)(...args).catch(() => undefined);
}

export interface Fetched<T> {
  /** The last answer, which stays while a newer one is on its way. */
  value?: T;
  error?: string;
  isLoading: boolean;
}

/** Fetches again whenever `key` changes. */
export function useFetched<T>(key: string, fetch: () => Promise<T> | undefined): Fetched<T> {
  const [state, setState] = useState<Omit<Fetched<T>, "isLoading"> & { key?: string }>({});
  useEffect(() => {
    let isWanted = true;
    (fetch() ?? Promise.resolve(undefined)).then(
      (value) => isWanted && setState({ key, value }),
      (error: unknown) => isWanted && setState({ key, error: (error as Error).message }),
    );
    return () => void (isWanted = false);
  }, [key]);
  return { ...state, isLoading: state.key !== key };
}

/** The value, once it has stopped changing. */
export function useSettled<T>(value: T, milliseconds: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}
