/** The month whose topics the overview shows. It outlasts the overview, so that Back returns to it. */

export const months = $state<{
  /** Its first day; `null` for any time; `undefined` for the latest, until the user picks one. */
  picked: string | null | undefined;
}>({ picked: undefined });
