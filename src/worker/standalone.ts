// The worker that a stage gets when the page brings none of its own.
import { serve } from './serve.js';

serve();
