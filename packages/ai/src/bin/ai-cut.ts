#!/usr/bin/env node
import { main } from '../main.ts'
import { cut } from '../tools/cut.ts'

void main(cut)
