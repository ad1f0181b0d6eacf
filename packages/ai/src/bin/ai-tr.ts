#!/usr/bin/env node
import { main } from '../main.ts'
import { tr } from '../tools/tr.ts'

void main(tr)
