// The parts of the level editor. They are looked up on use, because a choice in an imported file's
// grid replaces the editor.

export const list = () => document.getElementById('levels');
export const game = () => document.getElementById('id_game');
export const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
export const isBreak = (row) => row.classList.contains('is-break');
