// The files of `../scenes`, which `src/main.rs` puts into the page.
declare const scenes: Record<"town" | "avoidance" | "stalling" | "groups" | "deadlocks", string>;
export default scenes;
