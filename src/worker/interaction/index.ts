export function registerInteraction(): void {}
