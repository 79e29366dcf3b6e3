// The build's languages, and the one that the address names.
import { param } from "../../lib/route.js";
import { folder } from "../../lib/state.js";

export const source = () => folder.languages[0];

export const language = (wanted) => folder.languages.find((l) => l.tag === wanted);

export const tag = () => param("lang") || folder.languages.at(folder.languages.length > 1 ? 1 : 0).tag;

export const unwritten = () => folder.languages.reduce((sum, l) => sum + l.unwritten, 0);
