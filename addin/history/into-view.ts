/** A ref for what opens at the user's asking, and may do so below the fold. */
export function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
