import { chemistryTasks } from "./chemistry-tasks";
import { serveTasks } from "./serve-tasks";

serveTasks(chemistryTasks);
