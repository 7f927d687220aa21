import { createRoot } from "react-dom/client";
import { Portal } from "./Portal.tsx";

createRoot(document.getElementById("portal") as HTMLElement).render(<Portal />);
