// How a compile is going, or why it failed.

import type { Diagnostic } from "craftdex";
import { cancel, failure, openBook, progress } from "../book/session";
import { counted, whole } from "../text";

const SHOWN_ERRORS = 20;

export function placeOf({
  source,
  file,
  line,
  column,
}: Pick<Diagnostic, "source" | "file"> & Partial<Diagnostic>): string {
  const position = line ? `, line ${line}${column ? `, column ${column}` : ""}` : "";
  return [...new Set([source, file])].filter(Boolean).join(" › ") + position;
}

export function Status() {
  if (progress.value) {
    const { read, found } = progress.value;
    const isReading = read < found;
    return (
      <section class="status" aria-label="Progress">
        <span role="status">{isReading ? "Reading files" : "Opening the book"}</span>
        {isReading ? (
          <progress aria-label="Files read" value={read} max={found} />
        ) : (
          <progress aria-label="Working" />
        )}
        {isReading && (
          <small>
            {whole(read)} of {whole(found)}
          </small>
        )}
        {openBook.value && (
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        )}
      </section>
    );
  }
  if (!failure.value) return null;
  const { message, errors } = failure.value;
  return (
    <div class="status failure" role="alert">
      <strong>{message}</strong>
      <button type="button" onClick={cancel}>
        Keep the open book
      </button>
      <ul>
        {errors.slice(0, SHOWN_ERRORS).map((error) => (
          <li key={error}>
            <bdi class="id">{placeOf(error)}</bdi> <bdi>{error.message}</bdi>
          </li>
        ))}
        {errors.length > SHOWN_ERRORS && (
          <li>and {counted(errors.length - SHOWN_ERRORS, "more error")}</li>
        )}
      </ul>
    </div>
  );
}
