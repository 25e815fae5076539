export function registerLooks(): void {}
