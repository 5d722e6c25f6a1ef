/** A row among those that belong with it, such as the other items of its rubric. */

/** @param {{rows: import("../../engine/protocol/label").Sibling[]}} props */
export function Siblings({ rows }) {
  if (!rows.length) return null;
  return (
    <div class="siblings">
      <p class="field-name">Rows that belong together</p>
      <ol aria-label="Rows that belong together">
        {rows.map(({ text, is_this, outcome }, at) => (
          <li key={at} aria-current={is_this}>
            <span dir="auto">{text}</span>
            <span class="quiet">{is_this ? "This row" : outcome}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
