import { chosenFolder } from "../../../workspace/folders.js";

/** Opens a folder of files of one shape as one source.
 * @param {{label: string, onFiles: (files: Promise<File[]>) => void}} props */
export function FolderLink({ label, onFiles }) {
  return (
    <label class="link folder-link">
      {label}
      <input
        type="file"
        class="unseen"
        {...{ webkitdirectory: true }}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          if (files.length) onFiles(chosenFolder(files));
        }}
      />
    </label>
  );
}
