// Shared by the build, svelte-check and ESLint. Svelte reads TypeScript itself, so there is no preprocessor.

export default {};
