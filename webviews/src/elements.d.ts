import type { HTMLAttributes } from "react";

declare global {
  namespace JSX {
    interface IntrinsicElements {
      "vscode-button": HTMLAttributes<HTMLElement> & { secondary?: "" };
      "vscode-progress-ring": HTMLAttributes<HTMLElement>;
    }
  }
}
