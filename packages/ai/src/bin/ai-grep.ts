#!/usr/bin/env node
import { main } from '../main.ts'
import { grep } from '../tools/grep.ts'

void main(grep)
