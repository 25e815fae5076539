export function registerActions(): void {}
