/** What menus and popovers are described with. */

import type { Component } from 'svelte';

export interface MenuAction {
  label: string;
  select: () => void;
  icon?: Component;
  /** A quieter second line. */
  detail?: string;
  /** Makes it one of a set of choices. */
  checked?: boolean;
  disabled?: boolean;
}

export type MenuItem = MenuAction | { heading: string } | 'separator';

/** The button that opens a menu or popover. */
export interface Trigger {
  /** Its tooltip, and without `text` also what a screen reader says. */
  label: string;
  text?: string;
  icon?: Component;
  /** Drawn in the accent colour, as a filter that is in force is. */
  on?: boolean;
  /** Whether a small arrow follows the text. It does by default. */
  caret?: boolean;
  testid?: string;
}

export type Attributes = Record<string, unknown>;

/** Gives a button the attributes and handlers by which it works its menu or popover. */
export type Borrower = (attributes: Attributes) => void;
